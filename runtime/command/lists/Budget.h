//===- Budget.h - Which functions fit in an overhead budget ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_LISTS_BUDGET_H
#define CYGNET_COMMAND_LISTS_BUDGET_H

#include "model/Profile.h"
#include "selection/Identity.h"

namespace cygnet {

/// What the profile has cost its own run.
struct RunCosts {
  /// How long the program would have run without probes, less its waits.
  double PlainNs;
  /// The mean cost of a probe, and whether the run's samples have measured it.
  double ProbeNs;
  bool IsProbeMeasured;
  /// What sampling adds, as a fraction of PlainNs.
  double Sampling;
  /// What the allocators' interceptors add even if a list skips them, likewise.
  double Interception = 0;
};

/// What is added to locking and unlocking a mutex. Little of that code counts
/// as a probe's, so no profile measures it.
inline constexpr double MutexProbeNs = 3.5;

RunCosts measureCosts(const Profile &Run);

/// The sites that one rule would select together: those with the same symbol.
struct Candidate {
  Identity Names;
  std::string Label;
  /// The reason why the function must stay whatever it costs, or an empty
  /// string.
  std::string Pinned;
  uint64_t Calls = 0;
  /// The calls, each weighted by its cost against the mean, and by the number
  /// of threads that this delays.
  double WeightedCalls = 0;
  /// The wall-clock time in the function and beneath it.
  uint64_t TotalNs = 0;
  /// The list that is being extended already leaves the function out.
  bool IsExcluded = false;
  bool IsSkipped = false;
  /// A rule names the functions that take a mutex, and not the mutex. So one
  /// candidate stands for all mutexes and read-write locks.
  bool IsAllMutexes = false;
};

/// Returns the profile's functions. Roots, and those on the way to a lock or a
/// target region, are pinned, which means that no rule may skip them. \p
/// AreCallsAlike says that each call costs the same.
std::vector<Candidate> findCandidates(const Profile &Run, bool AreCallsAlike);

/// Sets IsSkipped so that no more than \p AllowedCalls weighted calls are left,
/// if the pinned functions permit. A skipped function keeps its time as a
/// frame, so a probe tells least where its calls are shortest. Those go first.
/// \p Whole is the wall-clock time of the run.
void fitBudget(llvm::MutableArrayRef<Candidate> Candidates, double AllowedCalls,
               SampledTime Whole);

} // namespace cygnet

#endif // CYGNET_COMMAND_LISTS_BUDGET_H
