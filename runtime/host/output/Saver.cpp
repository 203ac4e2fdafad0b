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

/// This outlives a pause of the thread.
static struct {
  uint64_t PauseNs, DueNs, ProgramCpuNs, AffordableAtNs;
} Saves;

static void scheduleSave(uint64_t PauseNs) {
  Saves.PauseNs = smaller(PauseNs, settings().SaveEveryNs);
  Saves.DueNs = monotonicNs() + Saves.PauseNs;
}

static void runSaver() {
  for (; BackgroundThread::sleepUntil(Saves.DueNs);
       scheduleSave(4 * Saves.PauseNs)) {
    // A save has nothing new but time asleep if the program has not run. With
    // many threads, such saves are thinned to a two-thousandth of a core.
    if (!hasProgramRun(Saves.ProgramCpuNs) && Saves.PauseNs >= Second &&
        monotonicNs() < Saves.AffordableAtNs)
      continue;
    uint64_t StartCpuNs = readClockNs(CLOCK_THREAD_CPUTIME_ID);
    saveProfile(SaveReason::Periodic);
    Saves.AffordableAtNs =
        monotonicNs() +
        2000 * (readClockNs(CLOCK_THREAD_CPUTIME_ID) - StartCpuNs);
  }
}

static BackgroundThread Saver("cygnet-saver", runSaver);

bool startSaver() {
  // By default the first saves come sooner, for programs that crash early.
  uint64_t PeriodNs = settings().SaveEveryNs;
  Saves = {};
  scheduleSave(PeriodNs > Second ? PeriodNs : 16 * Millisecond);
  return Saver.start();
}

} // namespace cygnet::runtime
