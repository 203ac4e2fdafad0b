//===- MaskedWait.cpp - Waits that unblock signals for their duration -----===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/sampling/MaskedWait.h"
#include "host/sampling/CpuSampler.h"

namespace cygnet::runtime {

uint64_t ticksAtInterruption() {
  SampledThread *State =
      CallingThread ? samplingStateOf(*CallingThread) : nullptr;
  return State ? State->TicksAtInterruption.load() : 0;
}

void runDisplacedHandlers(const sigset_t &Mask, uint64_t TicksBefore) {
  // A tick can fall within this short call too.
  while (ticksAtInterruption() != TicksBefore) {
    TicksBefore = ticksAtInterruption();
    timespec NoWait{};
    kernel(SYS_ppoll, nullptr, 0, &NoWait, &Mask, KernelMaskBytes);
  }
}

} // namespace cygnet::runtime
