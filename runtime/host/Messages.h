//===- Messages.h - What the runtime tells the user -----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_MESSAGES_H
#define CYGNET_HOST_MESSAGES_H

#include "host/Text.h"

namespace cygnet::runtime {

using Message = FixedString<512>;

/// Prints `cygnet: TEXT` on the program's standard error. Signals may be
/// blocked or not.
void say(const Message &Text);

/// The same from the sampler, which has no files of the program's. What it
/// cannot deliver waits for sayPending.
void sayFromSampler(const Message &Text);
void sayPending();

const char *describeError(int Number);

/// What a profile lacks. Each goes into the file as a sentence.
enum class Gap : uint8_t {
  NoSampler,
  NoOpenMPTool,
  GnuOpenMP,
  DeviceCountsPending,
  DeviceCountsLost,
  NoRootEntered,
  ThreadsLost,
  MutualRecursion,
  Count,
};

void setGap(Gap Kind, bool IsPresent = true);
/// The sentence, or null if the profile has no such gap.
const char *describeGap(Gap Kind);

} // namespace cygnet::runtime

#endif // CYGNET_HOST_MESSAGES_H
