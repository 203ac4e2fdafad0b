//===- FileName.h - Where the profile goes --------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_FILENAME_H
#define CYGNET_HOST_FILENAME_H

#include "host/Text.h"
#include <linux/limits.h>

namespace cygnet::runtime {

using PathString = FixedString<PATH_MAX>;

/// When \p Pid started, by the kernel's clock; 0 if there is no such process.
uint64_t birthTicks(uint64_t Pid);

/// Expands CYGNET_PROFILE_FILE for \p Process into an absolute path that no
/// other running process, forked parent or earlier `exec` image is using.
/// \p Claim writes the file, before another process can choose the same.
void chooseFileName(PathString &Path, const format::Process &Process,
                    const char *Directory, bool IsForked, void (*Claim)());

/// A device, pipe or open descriptor cannot be replaced, and gets one profile.
bool isStream(const char *Path);

} // namespace cygnet::runtime

#endif // CYGNET_HOST_FILENAME_H
