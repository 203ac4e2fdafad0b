//===- Launcher.cpp - A process's place in an MPI job ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/os/Launcher.h"

#include "host/base/Random.h"
#include "host/base/Text.h"

#include <stdlib.h>

namespace cygnet::runtime {

/// An MPI library's launcher comes before the batch system that it may run in.
static constexpr struct {
  const char *Rank, *Size, *Job, *Step;
} Launchers[] = {
    {"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE", "PMIX_NAMESPACE"},
    {"PMI_RANK", "PMI_SIZE", "PMI_JOBID"},
    {"MV2_COMM_WORLD_RANK", "MV2_COMM_WORLD_SIZE"},
    // Slurm sets PMIX_RANK to the node's number when it starts the proxies of
    // the launchers above.
    {"PMIX_RANK", nullptr, "PMIX_NAMESPACE"},
    {"PALS_RANKID", nullptr, "PALS_APID"},
    {"FLUX_TASK_RANK", "FLUX_JOB_SIZE", "FLUX_JOB_ID"},
    // A batch script has SLURM_NTASKS too, though it is only one process.
    {"SLURM_PROCID", "SLURM_STEP_NUM_TASKS", "SLURM_JOB_ID", "SLURM_STEP_ID"}};

static const char *launchersText(const char *Name) {
  const char *Text = Name ? secure_getenv(Name) : nullptr;
  return Text ? Text : "";
}

static bool readLaunchersNumber(const char *Name, uint64_t &Number) {
  return parseCount(launchersText(Name), Number);
}

JobPlace findJobPlace() {
  JobPlace Place;
  for (const auto &Launcher : Launchers) {
    uint64_t Rank = 0, Size = 0;
    if (!readLaunchersNumber(Launcher.Rank, Rank))
      continue;
    if (!Place.RankPlusOne) {
      Place.RankPlusOne = Rank + 1;
      Place.Id = hashText(launchersText(Launcher.Step),
                          mixBits(hashText(launchersText(Launcher.Job))));
    }
    // An outer launcher that only started another one numbers its ranks
    // differently, so its size counts only if the ranks agree.
    if (!Place.Size && Place.RankPlusOne == Rank + 1 &&
        readLaunchersNumber(Launcher.Size, Size) && Size > Rank)
      Place.Size = Size;
  }
  return Place;
}

} // namespace cygnet::runtime
