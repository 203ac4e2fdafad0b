//===- SaveSchedule.h - When a running process saves ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The ranks of a job share a file system, so unless CYGNET_SAVE_EVERY is set,
// the period of each is the longest of these:
//
//   a second
//   50 ms for each rank, so that a job of any size makes 20 saves a second
//   a twentieth of the run so far, up to ten minutes
//
// No thread is looked at during a save. So where saves are slow, for many paths
// or a slow file system, a pause is at least 50 times as long as the last save;
// or 4 times, if CYGNET_SAVE_EVERY is set.
//
// Each pause of a rank is between half that period and one and a half, at
// random, so that the ranks do not save together.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_OUTPUT_SAVESCHEDULE_H
#define CYGNET_HOST_OUTPUT_SAVESCHEDULE_H

#include "host/base/Random.h"
#include "host/os/Settings.h"

namespace cygnet::runtime {

/// Returns the pause before the next save of a process that has run for \p
/// AgeNs.
inline uint64_t pauseBeforeSave(const Settings &Given, uint64_t AgeNs,
                                Random &Jitter, uint64_t LastSaveNs = 0) {
  constexpr uint64_t FirstNs = 16 * Millisecond, NsPerRank = 50 * Millisecond,
                     LongestByAgeNs = 600 * Second, MostRanks = 1 << 24;
  uint64_t Ranks = smaller(Given.Job.leastSize(), MostRanks);
  uint64_t PeriodNs = Given.SaveEveryNs;
  if (Ranks > 1 && !Given.IsSavePeriodGiven)
    PeriodNs = larger(larger(PeriodNs, Ranks * NsPerRank),
                      smaller(AgeNs / 20, LongestByAgeNs));
  // The first saves come sooner, for programs that crash early.
  if (PeriodNs <= Second)
    PeriodNs = smaller(PeriodNs, FirstNs + 3 * AgeNs);
  PeriodNs = larger(PeriodNs, (Given.IsSavePeriodGiven ? 4 : 50) * LastSaveNs);
  constexpr uint64_t Steps = 1 << 16;
  return Ranks > 1 ? PeriodNs / 2 + PeriodNs / Steps * Jitter.below(Steps)
                   : PeriodNs;
}

} // namespace cygnet::runtime

#endif // CYGNET_HOST_OUTPUT_SAVESCHEDULE_H
