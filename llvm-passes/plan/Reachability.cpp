//===- Reachability.cpp - The call graph as the plan changes it -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "plan/Reachability.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/DenseMap.h"

using namespace llvm;

namespace cygnet {

PlannedCallGraph::PlannedCallGraph(const ModuleFacts &Facts) {
  Nodes.reserve(Facts.Functions.size());
  for (const FunctionFacts &Function : Facts.Functions)
    Nodes.push_back(Function.Calls);
}

IndexSet PlannedCallGraph::withCallees(
    IndexSet Callers, function_ref<bool(FunctionIndex)> IsFollowed) const {
  for (size_t I = 0; I < Callers.size(); ++I) {
    assert(Callers[I] < Nodes.size() && "not a function of this module");
    for (FunctionIndex Callee : Nodes[Callers[I]].Callees)
      if (!IsFollowed || IsFollowed(Callee))
        Callers.insert(Callee);
  }
  return Callers;
}

IndexSet PlannedCallGraph::withCallbacks(IndexSet Callers) const {
  for (size_t SizeBefore = 0; SizeBefore != Callers.size();) {
    SizeBefore = Callers.size();
    IndexSet Reached = withCallees(Callers);
    BitVector IsPassedElsewhere(Nodes.size());
    for (auto [Index, Node] : enumerate(Nodes))
      if (!Reached.contains(Index))
        for (FunctionIndex Passed : Node.PassedFunctions)
          IsPassedElsewhere.set(Passed);
    for (auto [Index, Node] : enumerate(Nodes))
      if (Node.IsOnlyPassed && !IsPassedElsewhere[Index])
        Callers.insert(Index);
  }
  return Callers;
}

PrivateCopies PlannedCallGraph::copyCallees(const IndexSet &Callers) {
  PrivateCopies Copies{{Callers.begin(), Callers.end()}, {}};
  DenseMap<FunctionIndex, FunctionIndex> CopyOf;
  for (std::vector<FunctionIndex> Worklist = Copies.Callers;
       !Worklist.empty();) {
    FunctionIndex Caller = Worklist.back();
    Worklist.pop_back();
    // Adding a node moves the others, so this works on a copy of the edges.
    auto Callees = Nodes[Caller].Callees;
    for (FunctionIndex &Callee : Callees) {
      if (Callers.contains(Callee) || !Nodes[Callee].CanCopy)
        continue;
      auto [Copy, IsNew] = CopyOf.try_emplace(Callee, Nodes.size());
      if (IsNew) {
        Nodes.push_back(Nodes[Callee]);
        Nodes.back().IsOnlyPassed = false;
        Copies.Originals.push_back(Callee);
        Worklist.push_back(Copy->second);
      }
      Callee = Copy->second;
    }
    Nodes[Caller].Callees = std::move(Callees);
  }
  return Copies;
}

} // namespace cygnet
