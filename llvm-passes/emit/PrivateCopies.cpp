//===- PrivateCopies.cpp - Callees without probes -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "emit/PrivateCopies.h"
#include "emit/Attributes.h"
#include "emit/IRHelpers.h"
#include "facts/CallGraph.h"
#include "facts/LibraryCalls.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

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

/// Leaves nothing in \p Original but a call of \p Copy.
static void forwardToCopy(Function &Original, Function &Copy) {
  LLVMContext &Context = Original.getContext();
  IRBuilder<> Builder(
      BasicBlock::Create(Context, "", &Original, &Original.getEntryBlock()));
  if (DISubprogram *Scope = Original.getSubprogram())
    Builder.SetCurrentDebugLocation(
        DILocation::get(Context, Scope->getLine(), /*Column=*/0, Scope));
  emitForwardingCall(Builder, Copy);
  EliminateUnreachableBlocks(Original);
}

/// The optimiser may neither inline \p Copy nor change its parameters.
static void countAsLibraryFunction(Function &Copy, StringRef Symbol) {
  Copy.addFnAttr(CountsAsAttribute, Symbol);
  Copy.removeFnAttr(Attribute::AlwaysInline);
  Copy.addFnAttr(Attribute::NoInline);
  appendToCompilerUsed(*Copy.getParent(), &Copy);
}

/// A callee that has no copy would lose its library calls if it were inlined
/// into \p Copy.
static void keepCallbacksApart(Function &Copy,
                               const DenseMap<Function *, Function *> &CopyOf) {
  for (Instruction &I : instructions(Copy))
    if (auto *Call = dyn_cast<CallBase>(&I))
      if (Function *Callee = definitionOf(Call->getCalledOperand());
          Callee && !CopyOf.contains(Callee) &&
          !Callee->hasFnAttribute(Attribute::AlwaysInline))
        Call->setIsNoInline();
}

void makePrivateCopies(const ModulePlan &Planned) {
  std::vector<Function *> ByIndex;
  ByIndex.reserve(Planned.Functions.size());
  for (const Plan &FunctionPlan : Planned.Functions)
    ByIndex.push_back(FunctionPlan.F);
  for (const PrivateCopies &Group : Planned.Copies) {
    size_t FirstCopy = ByIndex.size();
    DenseMap<Function *, Function *> CopyOf;
    for (FunctionIndex Original : Group.Originals) {
      assert(Original < FirstCopy && "a group cannot copy its own copies");
      ByIndex.push_back(copyWithoutProbe(*ByIndex[Original]));
      CopyOf[ByIndex[Original]] = ByIndex.back();
    }
    for (FunctionIndex Caller : Group.Callers)
      redirectCalls(*ByIndex[Caller], CopyOf);
    for (Function *Copy : drop_begin(ByIndex, FirstCopy)) {
      if (!Group.CountedAs.empty())
        keepCallbacksApart(*Copy, CopyOf);
      redirectCalls(*Copy, CopyOf);
    }
    for (auto [Position, Symbol] : enumerate(Group.CountedAs)) {
      Function &Copy = *ByIndex[FirstCopy + Position];
      countAsLibraryFunction(Copy, Symbol);
      forwardToCopy(*ByIndex[Group.Originals[Position]], Copy);
    }
  }
}

} // namespace cygnet
