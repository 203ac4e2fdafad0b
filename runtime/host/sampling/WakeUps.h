//===- WakeUps.h - Blocks that end during a look --------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A look takes about 30 microseconds to find a thread's state. If a block ends
// meanwhile, the thread is found ready, so each block would seem that much
// shorter, and the time of many short blocks would go to the long ones.
//
// A ready thread has either been preempted or woken up, and the kernel counts
// preemptions. One that has woken up, and that usually gets its core at once,
// was still blocked when the look began.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_SAMPLING_WAKEUPS_H
#define CYGNET_HOST_SAMPLING_WAKEUPS_H

#include "host/base/System.h"
#include "host/base/Tasks.h"

namespace cygnet::runtime {

class WakeUps {
public:
  /// Whether a thread that is ready woke up only during this look. That is
  /// judged from the change since the last call.
  bool isDuringLook(const ContextSwitches &Now) {
    constexpr uint64_t LongestMeanWaitNs = 100 * Microsecond;
    bool GetsCoreAtOnce = advance(Last.ReadyNs, Now.ReadyNs) <
                          advance(Last.Blocks, Now.Blocks) * LongestMeanWaitNs;
    bool WasPreempted = Now.Preemptions != Last.Preemptions;
    Last = Now;
    return GetsCoreAtOnce && !WasPreempted;
  }

private:
  ContextSwitches Last = {};
};

} // namespace cygnet::runtime

#endif // CYGNET_HOST_SAMPLING_WAKEUPS_H
