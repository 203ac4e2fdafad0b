//===- Saver.cpp - Saving while the program runs --------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/output/Saver.h"
#include "host/os/BackgroundThread.h"
#include "host/os/Settings.h"
#include "host/output/ProfileFile.h"
#include "host/output/SaveSchedule.h"
#include "host/threads/Part.h"
#include "host/threads/ThreadLife.h"

namespace cygnet::runtime {

/// Whether the program has run since this last returned true.
static bool hasProgramRun(uint64_t &LastCpuNs) {
  // Two readings differ by less than this, and waking a thread takes more.
  constexpr uint64_t NoiseNs = Microsecond;
  uint64_t CpuNs = programCpuNs();
  if (CpuNs < LastCpuNs + NoiseNs && LastCpuNs < CpuNs + NoiseNs)
    return false;
  LastCpuNs = CpuNs;
  return true;
}

/// This state outlives a pause of the background thread.
static struct {
  uint64_t StartNs, PauseNs, DueNs, ProgramCpuNs, AffordableAtNs;
} Saves;

static void scheduleSave(uint64_t LastSaveNs) {
  uint64_t NowNs = monotonicNs();
  Random Jitter(mixBits(NowNs + mixBits(settings().Job.RankPlusOne)));
  Saves.PauseNs = pauseBeforeSave(settings(), lessOrZero(NowNs, Saves.StartNs),
                                  Jitter, LastSaveNs);
  Saves.DueNs = NowNs + Saves.PauseNs;
  SavePause.LastQuarterNs.store(Saves.DueNs - Saves.PauseNs / 4);
  SavePause.EarlierStartNs.store(SavePause.StartNs.exchange(NowNs));
}

/// A save has nothing new but time asleep if the program has not run. An MPI
/// job leaves such saves out, and a single process makes them so rarely that
/// they take at most 1/2000 of a core.
static bool isSaveNeeded() {
  if (hasProgramRun(Saves.ProgramCpuNs))
    return true;
  return settings().Job.leastSize() <= 1 &&
         (Saves.PauseNs < Second || monotonicNs() >= Saves.AffordableAtNs);
}

/// Opening the file is the first save, and its cost paces the next.
static void openAndSchedule(void (&Open)()) {
  uint64_t StartNs = monotonicNs();
  Open();
  Saves = {monotonicNs(), 0, UINT64_MAX};
  if (settings().SaveEveryNs && settings().Time != TimeMode::Off)
    scheduleSave(lessOrZero(Saves.StartNs, StartNs));
}

namespace {
class Saving final : public Part {
  void start() override { openAndSchedule(openProfileFile); }
  void restartInChild() override {
    openAndSchedule(openProfileFileInChild);
    restartThreadInChild();
  }
} ProfileOutput;
} // namespace

Part &OutputPart = ProfileOutput;

uint64_t nextSaveNs() { return Saves.DueNs; }

void savePeriodically() {
  uint64_t StartNs = monotonicNs();
  if (isSaveNeeded()) {
    uint64_t StartCpuNs = readClockNs(CLOCK_THREAD_CPUTIME_ID);
    saveProfile(SaveReason::Periodic);
    Saves.AffordableAtNs =
        monotonicNs() +
        2000 * (readClockNs(CLOCK_THREAD_CPUTIME_ID) - StartCpuNs);
  }
  scheduleSave(monotonicNs() - StartNs);
}

} // namespace cygnet::runtime
