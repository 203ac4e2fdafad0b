//===- Saver.cpp - Saving while the program runs --------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/output/Saver.h"
#include "host/base/BackgroundThread.h"
#include "host/base/Settings.h"
#include "host/output/ProfileFile.h"

namespace cygnet::runtime {

/// Whether the program has run since this last gave true.
static bool hasProgramRun(uint64_t &LastCpuNs) {
  // Two readings differ by less than this, and waking a thread takes more.
  constexpr uint64_t NoiseNs = Microsecond;
  uint64_t CpuNs = BackgroundThread::programCpuNs();
  if (CpuNs < LastCpuNs + NoiseNs && LastCpuNs < CpuNs + NoiseNs)
    return false;
  LastCpuNs = CpuNs;
  return true;
}

static void runSaver() {
  // By default the first saves come sooner, for programs that crash early.
  uint64_t PeriodNs = settings().SaveEveryNs;
  uint64_t PauseNs = PeriodNs > Second ? PeriodNs : 16 * Millisecond;
  uint64_t ProgramCpuNs = 0, AffordableAtNs = 0;
  for (;; PauseNs *= 4) {
    PauseNs = smaller(PauseNs, PeriodNs);
    sleepUntil(monotonicNs() + PauseNs);
    // A save has nothing new but time asleep if the program has not run. With
    // many threads, such saves are thinned to a two-thousandth of a core.
    if (!hasProgramRun(ProgramCpuNs) && PauseNs >= Second &&
        monotonicNs() < AffordableAtNs)
      continue;
    uint64_t StartCpuNs = readClockNs(CLOCK_THREAD_CPUTIME_ID);
    saveProfile(SaveReason::Periodic);
    AffordableAtNs = monotonicNs() +
                     2000 * (readClockNs(CLOCK_THREAD_CPUTIME_ID) - StartCpuNs);
  }
}

static BackgroundThread Saver("cygnet-saver", runSaver);

bool startSaver() { return Saver.start(); }

} // namespace cygnet::runtime
