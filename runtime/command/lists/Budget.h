//===- Budget.h - Which functions fit in an overhead budget ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_LISTS_BUDGET_H
#define CYGNET_COMMAND_LISTS_BUDGET_H

#include "model/Profile.h"
#include "selection/Identity.h"

namespace cygnet {

/// The runtime's probe, whose cost is part of every time in a profile.
inline constexpr double ProbeCostNs = 1;

/// What sampling adds to a program's CPU time, however few probes it has.
inline constexpr double SamplingOverhead = 0.02;

/// The sites that one rule would select together: those with the same symbol.
struct Candidate {
  Identity Names;
  std::string Label;
  /// The reason why the function must stay whatever it costs, or an empty
  /// string.
  std::string Pinned;
  uint64_t Calls = 0;
  /// The calls, each weighted by the number of threads that its cost delays.
  double WeightedCalls = 0;
  /// The function's self time, as Profile::workingTime measures it.
  SampledTime Busy;
  /// The list that is being extended already leaves the function out.
  bool IsExcluded = false;
  bool IsSkipped = false;
};

/// Returns the profile's functions, with most self time first. The hottest,
/// roots, and those on the way to a lock or a target region are pinned, which
/// means that no rule may skip them.
std::vector<Candidate> findCandidates(const Profile &Run);

/// Returns how long the user's code would have run with no probes.
double plainTimeNs(const Profile &Run);

/// Sets IsSkipped so that no more than \p AllowedCalls weighted calls are left,
/// if the pinned functions permit. Keeps what tells most about time for the
/// fewest calls.
void fitBudget(llvm::MutableArrayRef<Candidate> Candidates,
               double AllowedCalls);

} // namespace cygnet

#endif // CYGNET_COMMAND_LISTS_BUDGET_H
