//===- Output.h - The profile on disk -------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The file is written whole and renamed into place, from the program's start
// and then about once a second, so whatever kills the program leaves a profile.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_OUTPUT_H
#define CYGNET_HOST_OUTPUT_H

#include "host/System.h"

namespace cygnet::runtime {

/// Held while the profile is written or changed as a whole.
extern Mutex Output;

inline constexpr uint64_t SamplePeriod = Millisecond;

/// Names this process's file and writes it. Call once per process, with a
/// single thread.
void openOutput(bool IsForked);

/// False in a child made by vfork or a raw clone, which must leave it alone.
bool ownsOutput();

enum class Occasion : uint8_t { Start, Periodic, Requested, End };

/// Gives 0 or an `errno` value. Needs Output held. The first failure to write
/// the process's own file is reported.
int saveProfile(Occasion Why, const char *OtherPath = nullptr);

/// Holds back the periodic writes, which would mark the file incomplete again.
void pauseOutput(bool IsPaused);

} // namespace cygnet::runtime

#endif // CYGNET_HOST_OUTPUT_H
