//===- ThreadTimes.h - The kernel's times for one thread ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Samples say only where a thread's time went. These totals say how much.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_THREADS_THREADTIMES_H
#define CYGNET_HOST_THREADS_THREADTIMES_H

#include <stdint.h>

namespace cygnet::runtime {

struct TimeTotals {
  uint64_t WallNs = 0;
  uint64_t CpuNs = 0;
  /// The part of the time off the CPU in which the thread waited for a core.
  uint64_t ReadyNs = 0;
};

/// A stopwatch over the kernel's clocks of one thread.
class ThreadTimes {
public:
  /// Starts to measure the thread \p Tid, and keeps what was recorded before.
  void start(long Tid);

  /// Reads the clocks, and adds their advance if \p IsRecording. Returns
  /// whether the thread has run since the last reading.
  bool update(long Tid, bool IsRecording);

  const TimeTotals &recorded() const { return Recorded; }
  const TimeTotals &lastReading() const { return LastReading; }
  void add(const TimeTotals &More);
  void clear() { Recorded = {}; }

private:
  TimeTotals Recorded;
  TimeTotals LastReading;
};

} // namespace cygnet::runtime

#endif // CYGNET_HOST_THREADS_THREADTIMES_H
