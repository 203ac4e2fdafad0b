//===- FileName.h - Where the profile goes --------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_OUTPUT_FILENAME_H
#define CYGNET_HOST_OUTPUT_FILENAME_H

#include "host/base/Text.h"

namespace cygnet::runtime {

/// Expands CYGNET_PROFILE_FILE for a process into an absolute path that no
/// other running process, forked parent or earlier `exec` image is using. While
/// the object lives, no other process can choose the same.
class FileNameChoice {
public:
  FileNameChoice(PathString &Path, const format::Process &Process,
                 const char *Directory, bool IsForked);
  ~FileNameChoice();

  /// Whether another process could want this name. Writing the file claims it.
  bool needsClaim() const { return NeedsClaim; }

private:
  long LockedFolder = -1;
  bool NeedsClaim = false;
};

/// A device, pipe or open descriptor cannot be replaced, and gets one profile.
bool isStream(const char *Path);

} // namespace cygnet::runtime

#endif // CYGNET_HOST_OUTPUT_FILENAME_H
