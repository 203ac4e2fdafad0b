//===- Saver.cpp - Saving while the program runs --------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/output/Saver.h"
#include "host/base/BackgroundThread.h"
#include "host/base/Settings.h"
#include "host/devices/ReadSchedule.h"
#include "host/output/ProfileFile.h"
#include "host/output/SaveSchedule.h"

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
  uint64_t StartNs, PauseNs, DueNs, ProgramCpuNs, AffordableAtNs, LastCostNs;
} Saves;

static void scheduleSave() {
  uint64_t NowNs = monotonicNs();
  Random Jitter(mixBits(NowNs + mixBits(settings().Job.RankPlusOne)));
  Saves.PauseNs = pauseBeforeSave(settings(), advance(Saves.StartNs, NowNs),
                                  Jitter, Saves.LastCostNs);
  Saves.DueNs = NowNs + Saves.PauseNs;
  ReadSchedule::notePause(NowNs, Saves.PauseNs);
}

/// A save has nothing new but time asleep if the program has not run. A job
/// leaves such saves out, and one process thins them to a two-thousandth of a
/// core.
static bool isSaveNeeded() {
  if (hasProgramRun(Saves.ProgramCpuNs))
    return true;
  return settings().Job.leastSize() <= 1 &&
         (Saves.PauseNs < Second || monotonicNs() >= Saves.AffordableAtNs);
}

static void runSaver() {
  for (; BackgroundThread::sleepUntil(Saves.DueNs); scheduleSave()) {
    if (!isSaveNeeded())
      continue;
    uint64_t StartCpuNs = readClockNs(CLOCK_THREAD_CPUTIME_ID);
    saveProfile(SaveReason::Periodic);
    Saves.LastCostNs = readClockNs(CLOCK_THREAD_CPUTIME_ID) - StartCpuNs;
    Saves.AffordableAtNs = monotonicNs() + 2000 * Saves.LastCostNs;
  }
}

static BackgroundThread Saver("cygnet-saver", runSaver);

bool startSaver() {
  Saves = {monotonicNs()};
  scheduleSave();
  return Saver.start();
}

} // namespace cygnet::runtime
