//===- Counters.cpp - Keeping PGO counters out of a function --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "probes/Counters.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/ProfileData/InstrProf.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

namespace cygnet {

void CounterRemover::dropCoverageRecord(GlobalVariable &NameVariable) {
  std::string Record =
      "__covrec_" + utohexstr(IndexedInstrProf::ComputeHash(
                        getPGOFuncNameVarInitializer(&NameVariable)));
  // The `u` is for a function that is used.
  for (const char *Suffix : {"", "u"})
    if (GlobalVariable *Found = M.getNamedGlobal(Record + Suffix))
      Dropped.insert(Found);
}

void CounterRemover::exclude(Function &F, Action How) {
  F.addFnAttr(How == Action::Skip ? Attribute::SkipProfile
                                  : Attribute::NoProfile);
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    auto *Counter = dyn_cast<IntrinsicInst>(&I);
    if (!Counter ||
        !Counter->getCalledFunction()->getName().starts_with("llvm.instrprof."))
      continue;
    auto *Name =
        cast<GlobalVariable>(Counter->getArgOperand(0)->stripPointerCasts());
    Counter->eraseFromParent();
    Name->removeDeadConstantUsers();
    if (Name->use_empty()) {
      dropCoverageRecord(*Name);
      Dropped.insert(Name);
    }
  }
}

void CounterRemover::finish(function_ref<bool(StringRef)> IsExcluded) {
  if (GlobalVariable *Unused =
          M.getNamedGlobal(getCoverageUnusedNamesVarName()))
    for (Value *Entry : Unused->getInitializer()->operands()) {
      auto *Name = cast<GlobalVariable>(Entry->stripPointerCasts());
      // A local function's name starts with its file.
      StringRef Text = getPGOFuncNameVarInitializer(Name);
      if (IsExcluded(Text.substr(Text.find_last_of(":;") + 1)))
        dropCoverageRecord(*Name);
    }
  if (Dropped.empty())
    return;
  removeFromUsedLists(M, [&](Constant *Used) {
    return Dropped.contains(dyn_cast<GlobalVariable>(Used));
  });
  for (GlobalVariable *Variable : Dropped) {
    Variable->removeDeadConstantUsers();
    Variable->eraseFromParent();
  }
  Dropped.clear();
}

} // namespace cygnet
