//===- WakeUps.h - Blocks that end during a look --------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A look takes about 30 microseconds to find a thread's state. If a block ends
// meanwhile, the thread is found ready, so each block would seem that much
// shorter, and the time of many short blocks would go to the long ones.
//
// A ready thread has either been preempted or woken up, and the kernel counts
// preemptions. One that has woken up was still blocked when the look began,
// unless it has been waiting for a busy core. Such waits are few and long, so a
// leaky bucket remembers them: time ready fills it, and each block drains it by
// the length of a look.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_SAMPLING_WAKEUPS_H
#define CYGNET_HOST_SAMPLING_WAKEUPS_H

#include "host/base/System.h"
#include "host/os/Tasks.h"

namespace cygnet::runtime {

class WakeUps {
public:
  /// Whether a thread that is ready woke up only during this look.
  bool isDuringLook(const ContextSwitches &Now) {
    constexpr uint64_t LookNs = 30 * Microsecond, BucketNs = 50 * Millisecond,
                       BusyAboveNs = 500 * Microsecond;
    uint64_t Blocks = lessOrZero(Now.Blocks, Last.Blocks);
    WaitedNs += lessOrZero(Now.ReadyNs, Last.ReadyNs);
    WaitedNs = smaller(lessOrZero(WaitedNs, Blocks * LookNs), BucketNs);
    bool WasPreempted = Now.Preemptions != Last.Preemptions;
    Last = Now;
    return Blocks && !WasPreempted && WaitedNs < BusyAboveNs;
  }

private:
  ContextSwitches Last = {};
  uint64_t WaitedNs = 0;
};

} // namespace cygnet::runtime

#endif // CYGNET_HOST_SAMPLING_WAKEUPS_H
