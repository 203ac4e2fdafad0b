//===- SampledThread.h - Sampling's state for one thread ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_SAMPLING_SAMPLEDTHREAD_H
#define CYGNET_HOST_SAMPLING_SAMPLEDTHREAD_H

#include "host/sampling/EventPeriod.h"
#include "host/sampling/SignalStack.h"
#include "host/sampling/Sources.h"
#include "host/sampling/TimeWithoutCore.h"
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
  bool HadEvent;
  uint64_t CpuNsSeenByEvent;
  /// A leaky bucket of the CPU time that the event has not seen.
  uint64_t SystemBacklogNs;
  /// The event sees so nearly all of the thread's CPU time that it places it.
  bool IsPlacedByEvent;
  /// The thread's signals come often enough to place its CPU time.
  bool HasSignals;
  /// The time since the thread last ran.
  uint64_t IdleNs;
  /// The thread's CPU clock at the last look for CPU time.
  uint64_t CpuNsAtCpuLook;
  /// How many such looks in a row, of those that did not find the thread
  /// running, have found it waiting for a core.
  unsigned ReadyLooksInARow;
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
  /// The observer looks for this thread's CPU time.
  Shared<bool> IsWatched;
  /// Each look that finds the thread running moves this ahead of its CPU clock.
  /// Once the clock has passed it, signals place the thread's time again.
  Shared<uint64_t> PlacedByLooksUntilCpuNs;

  // The signal handler reads and writes these.
  Shared<uint64_t> SignalsTaken;
  /// The number of ticks that arrived as a system call failed with EINTR, with
  /// no handler of the program's about to run; and the blocked and the pending
  /// signals at the latest such tick.
  Shared<uint64_t> Interruptions, BlockedAtInterruption, PendingAtInterruption;
  Shared<uint64_t> CpuNsAtLastEvent, CpuNsSeenByEvent;
  Shared<uint64_t> UserNsAtLastTick;
  Shared<uint64_t> SystemNsAtLastTick;
  EventTime UnderEvent;
  TimeWithoutCore WithoutCore;

  bool isPlacedByLooks(uint64_t CpuNs) const {
    return CpuNs < PlacedByLooksUntilCpuNs.load();
  }

  /// Copies UnderEvent and WithoutCore to the live profile.
  void publish(Thread &Owner) const {
    Owner.Figures->EventNs.store(UnderEvent.ns());
    Owner.Figures->WithoutCoreNs.store(WithoutCore.ns());
  }
};

} // namespace cygnet::runtime

#endif // CYGNET_HOST_SAMPLING_SAMPLEDTHREAD_H
