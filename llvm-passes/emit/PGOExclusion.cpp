//===- PGOExclusion.cpp - Keeping PGO counters out ------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "emit/PGOExclusion.h"
#include "facts/ClangCounters.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/ProfileData/InstrProf.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

namespace cygnet {

using VariableSet = SetVector<GlobalVariable *>;

static void dropCoverageRecords(Module &M, StringRef PGOName,
                                VariableSet &Dropped) {
  for (GlobalVariable *Record :
       findCoverageRecords(M, IndexedInstrProf::ComputeHash(PGOName)))
    Dropped.insert(Record);
}

/// Adds the variables that only the removed counters needed to \p Dropped.
static void removeCounters(Function &F, VariableSet &Dropped) {
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    if (!isClangCounter(I))
      continue;
    auto *Name = cast<GlobalVariable>(
        cast<CallBase>(I).getArgOperand(0)->stripPointerCasts());
    I.eraseFromParent();
    Name->removeDeadConstantUsers();
    if (Name->use_empty()) {
      dropCoverageRecords(*F.getParent(), getPGOFuncNameVarInitializer(Name),
                          Dropped);
      Dropped.insert(Name);
    }
  }
}

void excludeCounters(Module &M, const ModulePlan &Planned) {
  VariableSet Dropped;
  for (const Plan &FunctionPlan : Planned.Functions) {
    if (!FunctionPlan.ExcludesCounters)
      continue;
    FunctionPlan.F->addFnAttr(FunctionPlan.CounterVerdict.Outcome ==
                                      Action::Skip
                                  ? Attribute::SkipProfile
                                  : Attribute::NoProfile);
    removeCounters(*FunctionPlan.F, Dropped);
  }
  for (StringRef PGOName : Planned.DroppedCoverage)
    dropCoverageRecords(M, PGOName, Dropped);
  if (Dropped.empty())
    return;
  removeFromUsedLists(M, [&](Constant *Used) {
    return Dropped.contains(dyn_cast<GlobalVariable>(Used));
  });
  for (GlobalVariable *Variable : Dropped) {
    Variable->removeDeadConstantUsers();
    Variable->eraseFromParent();
  }
}

} // namespace cygnet
