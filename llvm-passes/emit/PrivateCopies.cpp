//===- PrivateCopies.cpp - Callees without probes -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "emit/PrivateCopies.h"
#include "emit/Attributes.h"
#include "facts/CallGraph.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace cygnet {

static Function *copyWithoutProbe(Function &Original) {
  ValueToValueMapTy Map;
  Function *Copy = CloneFunction(&Original, Map);
  Copy->setName(Original.getName() + ".unprobed");
  Copy->setLinkage(GlobalValue::InternalLinkage);
  Copy->setComdat(nullptr);
  markDecision(*Copy, DecisionMark::Excluded);
  return Copy;
}

static void redirectCalls(Function &Caller,
                          const DenseMap<Function *, Function *> &CopyOf) {
  for (Instruction &I : instructions(Caller))
    if (auto *Call = dyn_cast<CallBase>(&I))
      if (Function *Copy =
              CopyOf.lookup(definitionOf(Call->getCalledOperand())))
        Call->setCalledOperand(Copy);
}

std::vector<Function *> makePrivateCopies(const ModulePlan &Planned,
                                          ArrayRef<PrivateCopies> Groups) {
  std::vector<Function *> ByIndex;
  ByIndex.reserve(Planned.Functions.size());
  for (const Plan &FunctionPlan : Planned.Functions)
    ByIndex.push_back(FunctionPlan.F);
  for (const PrivateCopies &Group : Groups) {
    size_t FirstCopy = ByIndex.size();
    DenseMap<Function *, Function *> CopyOf;
    for (FunctionIndex Original : Group.Originals) {
      assert(Original < FirstCopy && "a group cannot copy its own copies");
      ByIndex.push_back(copyWithoutProbe(*ByIndex[Original]));
      CopyOf[ByIndex[Original]] = ByIndex.back();
    }
    for (FunctionIndex Caller : Group.Callers)
      redirectCalls(*ByIndex[Caller], CopyOf);
    for (Function *Copy : drop_begin(ByIndex, FirstCopy))
      redirectCalls(*Copy, CopyOf);
  }
  ByIndex.erase(ByIndex.begin(), ByIndex.begin() + Planned.Functions.size());
  return ByIndex;
}

} // namespace cygnet
