//===- Sources.h - What sends the sample signal ---------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Neither source ever interrupts a system call: the event fires only in user
// code, and the timer only on the way back to it.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_SAMPLING_SOURCES_H
#define CYGNET_HOST_SAMPLING_SOURCES_H

#include "host/base/Shared.h"
#include "host/base/System.h"

namespace cygnet::runtime {

/// A timer on one thread's CPU clock, which expires at each of the kernel's
/// ticks. It sees system time too. It is biased in a thread that sleeps or
/// competes for its core, since timers and the scheduler keep step with ticks.
class TickTimer {
public:
  /// Whether this kernel has such timers that interrupt no system call.
  static bool isSupported();
  /// Whether the program has a CPU timer of its own and several threads. Both
  /// timers expire on the same tick, and the kernel would then hand the
  /// program's signal to another thread, perhaps a sleeping one.
  static bool wouldDisturbProgram();

  bool isRunning() const { return Running; }
  /// It first expires once the thread has run for \p DelayNs more.
  bool start(long Tid, uint64_t DelayNs, bool Repeats = true);
  void stop();

private:
  int Id;
  bool Running;
};

/// The kernel's task-clock event for one thread, which fires after each period
/// of CPU time unless the thread is then in the kernel. It has no bias.
class TaskClockEvent {
public:
  /// False once the kernel has refused such events altogether.
  static bool isAllowed();

  bool isOpen() const { return Page.load(); }
  uint64_t periodNs() const { return PeriodNs.load(); }
  /// Opens an event in place of any earlier one, which stays if that fails.
  /// This takes a file descriptor for a moment, and the first event on an idle
  /// machine takes the kernel about 10 ms. So the observer calls it.
  bool open(long Tid, uint64_t NewPeriodNs);
  void close();

private:
  /// This mapping keeps the event alive without a file descriptor.
  Shared<void *> Page;
  Shared<uint64_t> PeriodNs;
};

/// Finds out what the kernel offers. Call this once, before any source starts.
void probeSources(bool MayUseEvent);

} // namespace cygnet::runtime

#endif // CYGNET_HOST_SAMPLING_SOURCES_H
