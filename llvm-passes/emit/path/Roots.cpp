//===- Roots.cpp - Probes for programs with context roots -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "emit/path/Roots.h"
#include "cygnet/EntryPoints.h"
#include "emit/IRHelpers.h"
#include "emit/path/PathProbe.h"
#include "emit/path/ThreadSlots.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace cygnet {

namespace {
class RootEmitter final : public PathEmitter {
public:
  using PathEmitter::PathEmitter;

protected:
  State descend(IRBuilder<> &Builder, Value *) override {
    static_assert(sizeof(layout::RootEntry) == 3 * sizeof(uint64_t));
    if (Type *Word = Builder.getInt64Ty(); !Entry)
      Entry = createLocal(*Builder.GetInsertBlock()->getParent(),
                          StructType::get(Word, Word, Word));
    Value *Root = emitCall(Builder, CYGNET_ENTRY_NAME(begin_entry),
                           Builder.getPtrTy(), {Site, Entry});
    // Counting the entry may have given the caller another row.
    Value *Parent = loadCurrentRow(Builder);
    storeCurrentRow(Builder, Root);
    return {Parent, Root};
  }

  void finishCall(IRBuilder<> &Builder) const override {
    emitCall(Builder, CYGNET_ENTRY_NAME(end_entry), Builder.getVoidTy(), Entry);
  }

  /// LLVM 18 would keep the address of the slots from the entry, though a fiber
  /// may have moved to another thread since.
  void returnTo(IRBuilder<> &Builder, Value *Row) const override {
    storeCurrentRowAtExit(Builder, Row);
  }

  /// If the outermost root exited before a `musttail` call, the callee would
  /// run outside all roots, so that root keeps its frame. Roots inside it may
  /// exit first, so the stack grows by one frame at most.
  Value *emitMayExitFirst(IRBuilder<> &Builder, Value *Parent) const override {
    return Builder.CreateIsNotNull(loadDepth(Builder, Parent));
  }

private:
  Value *Entry = nullptr;
};
} // namespace

void insertRootProbe(Function &F, BoundaryFinder &Finder, const Plan &Planned) {
  RootEmitter(Planned).insertKeepingTailCalls(F, Finder,
                                              prepareMustTailCalls(F));
}

Function &forwardToCopy(Function &F,
                        function_ref<Value *(IRBuilder<> &)> EmitTest) {
  assert(!F.isVarArg() && "the jump cannot pass on variable arguments");
  ValueToValueMapTy Map;
  Function *Copy = CloneFunction(&F, Map);
  Copy->setName(F.getName() + ".probed");
  Copy->setLinkage(GlobalValue::InternalLinkage);
  Copy->setComdat(F.getComdat());
  Copy->removeFnAttr(Attribute::AlwaysInline);
  Copy->addFnAttr(Attribute::NoInline);

  IRBuilder<> Builder(F.getContext());
  moveTo(Builder, prepareStart(F));
  Value *Collects = EmitTest(Builder);
  Instruction *End = SplitBlockAndInsertIfThen(
      Collects, Builder.GetInsertPoint(),
      /*Unreachable=*/true, unlikelyWeights(F.getContext()));
  moveTo(Builder, End);
  emitForwardingCall(Builder, *Copy)->setTailCallKind(CallInst::TCK_MustTail);
  End->eraseFromParent();
  return *Copy;
}

void announceRoots(Module &M) {
  callAtStartup(M, CYGNET_ENTRY_NAME(use_roots), {}, BeforeUsersConstructors);
}

} // namespace cygnet
