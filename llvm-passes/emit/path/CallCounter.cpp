//===- CallCounter.cpp - Signal-safe increments of counters ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "emit/path/CallCounter.h"

#include "emit/IRHelpers.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/TargetParser/Triple.h"

namespace cygnet {

using namespace llvm;

static constexpr StringRef CounterMetadata = "cygnet.counter";

static bool addsInOneStep(const Function &F) {
  return Triple(F.getParent()->getTargetTriple()).isX86() && !F.hasOptNone();
}

void emitIncrement(IRBuilder<> &Builder, Value *Counter, bool IsFinal,
                   Value *Amount) {
  if (!Amount)
    Amount = Builder.getInt64(1);
  if (IsFinal && addsInOneStep(*Builder.GetInsertBlock()->getParent())) {
    Value *Count = emitUncheckedLoad(Builder, Builder.getInt64Ty(), Counter);
    Builder.CreateStore(Builder.CreateAdd(Count, Amount), Counter)
        ->setNoSanitizeMetadata();
    return;
  }
  AtomicRMWInst *Add = Builder.CreateAtomicRMW(
      AtomicRMWInst::Add, Counter, Amount, Align(sizeof(uint64_t)),
      AtomicOrdering::Monotonic, SyncScope::SingleThread);
  Add->setNoSanitizeMetadata();
  Add->setMetadata(CounterMetadata, MDNode::get(Builder.getContext(), {}));
}

/// A probe's helper has no `optnone` even at -O0, but its callers do.
static bool isCalledUnoptimized(const Function &F) {
  return any_of(F.users(), [](const User *Reference) {
    const auto *Call = dyn_cast<CallBase>(Reference);
    return Call && Call->getFunction()->hasOptNone();
  });
}

bool relaxIncrements(Module &M) {
  unsigned Kind = M.getContext().getMDKindID(CounterMetadata);
  bool IsChanged = false;
  for (Function &F : M) {
    if (F.isDeclaration() || !addsInOneStep(F) ||
        (F.hasLocalLinkage() && isCalledUnoptimized(F)))
      continue;
    for (Instruction &I : make_early_inc_range(instructions(F))) {
      auto *Add = dyn_cast<AtomicRMWInst>(&I);
      if (!Add || !Add->hasMetadata(Kind))
        continue;
      IRBuilder<> Builder(Add);
      emitIncrement(Builder, Add->getPointerOperand(), /*IsFinal=*/true,
                    Add->getValOperand());
      Add->eraseFromParent();
      IsChanged = true;
    }
  }
  return IsChanged;
}

} // namespace cygnet
