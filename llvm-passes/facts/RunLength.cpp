//===- RunLength.cpp - Estimating how long a function runs ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "facts/RunLength.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include <queue>

using namespace llvm;

namespace cygnet {

static bool isRealCall(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  return Call && !isa<IntrinsicInst>(Call) && !Call->isInlineAsm();
}

static unsigned estimateInstructions(const BasicBlock &Block) {
  // A call counts as a short callee, with its arguments and its own probe.
  constexpr unsigned PerCall = 25;
  unsigned Sum = 0;
  for (const Instruction &I : Block)
    if (isRealCall(I))
      Sum += PerCall;
    else
      Sum += !isa<AllocaInst, CastInst, GetElementPtrInst, PHINode>(I) &&
             !I.isDebugOrPseudoInst() && !I.isLifetimeStartOrEnd();
  return Sum;
}

/// This is Dijkstra's algorithm.
unsigned estimateShortestRun(const Function &F) {
  using Arrival = std::pair<unsigned, const BasicBlock *>;
  std::priority_queue<Arrival, std::vector<Arrival>, std::greater<>> Arrivals;
  DenseSet<const BasicBlock *> Reached;
  // A block costs the same whichever edge leads to it, so the first path that
  // reaches it is the shortest.
  auto Reach = [&](const BasicBlock &Block, unsigned Before) {
    if (Reached.insert(&Block).second)
      Arrivals.emplace(Before + estimateInstructions(Block), &Block);
  };
  Reach(F.getEntryBlock(), 0);
  while (!Arrivals.empty()) {
    auto [Instructions, Block] = Arrivals.top();
    Arrivals.pop();
    if (isa<ReturnInst>(Block->getTerminator()))
      return Instructions;
    for (const BasicBlock *Next : successors(Block))
      Reach(*Next, Instructions);
  }
  return std::numeric_limits<unsigned>::max();
}

bool needsFrame(const Function &F) {
  return any_of(instructions(F), [](const Instruction &I) {
    return isRealCall(I) &&
           !isa<UnreachableInst>(I.getParent()->getTerminator());
  });
}

} // namespace cygnet
