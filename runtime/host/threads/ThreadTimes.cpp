//===- ThreadTimes.cpp - The kernel's times for one thread ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/threads/ThreadTimes.h"
#include "host/base/System.h"
#include "host/os/Tasks.h"

namespace cygnet::runtime {

void ThreadTimes::start(long Tid) {
  LastReading.ReadyNs = readyNs(Tid);
  LastReading.WallNs = monotonicNs();
  LastReading.CpuNs = readClockNs(cpuClockOf(Tid));
}

bool ThreadTimes::update(long Tid, bool IsRecording) {
  TimeTotals Now = LastReading;
  Now.CpuNs = readClockNs(cpuClockOf(Tid));
  // The thread has ended without notice, and its last reading must do.
  if (!Now.CpuNs)
    return false;
  Now.WallNs = monotonicNs();
  uint64_t CpuNs = lessOrZero(Now.CpuNs, LastReading.CpuNs);
  uint64_t WallNs = lessOrZero(Now.WallNs, LastReading.WallNs);
  // Reading the ready time from /proc is slow, and that time changes only when
  // a thread that was off the CPU runs again.
  if (CpuNs && WallNs > CpuNs + 10 * Microsecond)
    Now.ReadyNs = larger(Now.ReadyNs, readyNs(Tid));
  if (IsRecording)
    add({WallNs, CpuNs, Now.ReadyNs - LastReading.ReadyNs});
  LastReading = Now;
  return CpuNs;
}

void ThreadTimes::add(const TimeTotals &More) {
  Recorded.WallNs += More.WallNs;
  Recorded.CpuNs += More.CpuNs;
  Recorded.ReadyNs += More.ReadyNs;
}

} // namespace cygnet::runtime
