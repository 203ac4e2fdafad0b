//===- SampledThread.h - Sampling's state for one thread ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_SAMPLING_SAMPLEDTHREAD_H
#define CYGNET_HOST_SAMPLING_SAMPLEDTHREAD_H

#include "host/sampling/EventPeriod.h"
#include "host/sampling/SignalStack.h"
#include "host/sampling/Sources.h"
#include "host/sampling/TimeWithoutCore.h"
#include "host/sampling/WakeUps.h"
#include "host/threads/Threads.h"

namespace cygnet::runtime {

/// What the observer remembers of a thread from one look to the next.
struct LastLook {
  uint64_t CpuNs;
  Context Place;
  /// Where the thread was blocked, or null if it was not.
  const Node *BlockedAt;
  uint64_t SignalsTaken;
  /// The CPU time that it has used since it last took a signal.
  uint64_t UnsampledNs;
  /// How often the thread had blocked.
  uint64_t Blocks;
  /// The monotonic clock less its CPU clock, which grows while it does not run.
  uint64_t LagNs;
};

/// The CPU time that a thread's Event samples stand for, by two clocks. The
/// event's own clock also runs while a hypervisor has the core, and the CPU
/// clock also runs during a context switch. So the smaller sum is the truer.
class EventTime {
public:
  uint64_t ns() const { return smaller(ByEvent.load(), ByCpuClock.load()); }
  void add(uint64_t EventNs, uint64_t CpuNs) {
    ByEvent.add(EventNs);
    ByCpuClock.add(CpuNs);
  }
  void add(uint64_t Ns) { add(Ns, Ns); }
  void clear() {
    ByEvent.store(0);
    ByCpuClock.store(0);
  }

private:
  Shared<uint64_t> ByEvent, ByCpuClock;
};

/// The Lock of the Thread guards the members that are not Shared, except Stack.
struct SampledThread {
  SignalStack Stack;
  /// While this is false, the other members may still be those of a thread that
  /// has ended.
  bool IsPrepared;
  /// The thread's own stacks may have no room for a signal's frame.
  bool NeedsSignalStack;
  /// This is false while the thread has no stack on which a signal is safe.
  bool TakesSignals;
  TickTimer Timer;
  TaskClockEvent Event;
  EventPeriod Period;
  /// The event could not be opened for this thread, and is not tried again.
  bool LacksEvent;
  /// The thread has blocked the signal by a raw system call.
  bool BlocksSignal;
  uint64_t CpuNsAtStart;
  LastLook Look;
  WakeUps WakeUp;

  // The signal handler reads and writes these.
  Shared<uint64_t> SignalsTaken;
  /// The number of ticks that arrived as a system call failed with EINTR, with
  /// no handler of the program's about to run; and the blocked and the pending
  /// signals at the latest such tick.
  Shared<uint64_t> Interruptions, BlockedAtInterruption, PendingAtInterruption;
  /// How often the thread had blocked when it took its last sample.
  Shared<uint64_t> Blocks;
  /// The monotonic clock less the CPU clock, at that sample.
  Shared<uint64_t> LagNs;
  Shared<uint64_t> CpuNsAtLastEvent;
  Shared<uint64_t> UserNsAtLastTick;
  Shared<uint64_t> SystemNsAtLastTick;
  EventTime UnderEvent;
  TimeWithoutCore WithoutCore;

  /// Copies UnderEvent and WithoutCore to the live profile.
  void publish(Thread &Owner) const {
    Owner.Figures->EventNs.store(UnderEvent.ns());
    Owner.Figures->WithoutCoreNs.store(WithoutCore.ns());
  }
};

} // namespace cygnet::runtime

#endif // CYGNET_HOST_SAMPLING_SAMPLEDTHREAD_H
