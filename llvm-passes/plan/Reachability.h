//===- Reachability.h - The call graph as the plan changes it -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A hook must not call a function that has hooks, or it would recurse without
// end. If `enter` and `main` both call `format`, the hook gets a private copy,
// and `format` keeps its probe:
//
//   enter -> format <- main     becomes     enter -> format.unprobed
//                                           main  -> format
//===----------------------------------------------------------------------===//

#ifndef CYGNET_PLAN_REACHABILITY_H
#define CYGNET_PLAN_REACHABILITY_H

#include "facts/ModuleFacts.h"
#include "plan/Plan.h"
#include "llvm/ADT/SetVector.h"

namespace cygnet {

using IndexSet = llvm::SetVector<FunctionIndex>;

class PlannedCallGraph {
public:
  explicit PlannedCallGraph(const ModuleFacts &Facts);

  /// Returns \p Callers and the functions that they reach by direct calls.
  /// With \p IsFollowed, only the callees that it accepts are reached.
  IndexSet withCallees(
      IndexSet Callers,
      llvm::function_ref<bool(FunctionIndex)> IsFollowed = nullptr) const;

  /// Returns \p Callers and the functions whose only use is to be passed on by
  /// them or by their callees, as a comparison is passed to `qsort`.
  IndexSet withCallbacks(IndexSet Callers) const;

  /// Redirects \p Callers to private copies of all the functions that they
  /// reach and that can be copied. The copies become nodes of the graph.
  PrivateCopies copyCallees(const IndexSet &Callers);

private:
  std::vector<CallGraphNode> Nodes;
};

} // namespace cygnet

#endif // CYGNET_PLAN_REACHABILITY_H
