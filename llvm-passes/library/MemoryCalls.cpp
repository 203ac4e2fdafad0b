//===- MemoryCalls.cpp - Calls that allocate or map memory ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "cygnet/EntryPoints.h"
#include "emit/IRHelpers.h"
#include "library/Wrappers.h"

using namespace llvm;

namespace cygnet {

/// Returns whether \p M may go into a library that is loaded without \p Listed.
/// A shared library loads without a function that it never calls, but not if it
/// takes that function's address. An exception handler needs the C++ library at
/// load time anyway.
static bool mayBeMissing(const Module &M, const layout::Allocator &Listed) {
  bool IsNeededAnyway =
      Listed.isOperator()
          ? M.getFunction("__gxx_personality_v0") != nullptr
          : is_contained({"malloc", "calloc", "realloc", "free"},
                         StringRef(Listed.Symbol));
  return !IsNeededAnyway && M.getPICLevel() != PICLevel::NotPIC &&
         M.getPIELevel() == PIELevel::Default;
}

/// Returns a new function that only calls \p Callee.
static Function &createStub(Function &Wrapper, Function &Callee) {
  Function &Stub =
      createHelper(*Wrapper.getParent(), Wrapper.getName() + ".stub",
                   /*IsShared=*/false, Callee.getFunctionType());
  Stub.removeFnAttr(Attribute::NoUnwind);
  IRBuilder<> Builder(&Stub.getEntryBlock());
  emitForwardingCall(Builder, Callee)->setTailCall();
  return Stub;
}

void emitInterceptedCall(IRBuilder<> &Builder, const layout::Allocator &Listed,
                         Value *Callee) {
  static constexpr StringRef Entries[] = {
#define CYGNET_ALLOCATOR(Symbol, Name, Action, Arguments)                      \
  CYGNET_ENTRY_NAME(allocator_##Symbol),
#include "cygnet/Allocators.def"
  };
  Function &Wrapper = *Builder.GetInsertBlock()->getParent();
  if (mayBeMissing(*Wrapper.getParent(), Listed))
    Callee = &createStub(Wrapper, *cast<Function>(Callee));
  Type *Word = Builder.getInt64Ty(), *Result = Wrapper.getReturnType();
  Value *Zero = Builder.getInt64(0), *Arguments[] = {Zero, Zero, Zero, Callee};
  for (unsigned I = 0; Listed.Arguments[I]; ++I) {
    Value *Given = Wrapper.getArg(I);
    Arguments[I] = Given->getType()->isPointerTy()
                       ? Builder.CreatePtrToInt(Given, Word)
                       : Builder.CreateZExt(Given, Word);
  }
  Function &Entry = declareEagerly(
      Builder, Entries[&Listed - layout::Allocators],
      FunctionType::get(Result, {Word, Word, Word, Callee->getType()},
                        /*isVarArg=*/false));
  Entry.removeFnAttr(Attribute::NoUnwind);
  CallInst *Call = Builder.CreateCall(&Entry, Arguments);
  Call->setTailCall();
  Builder.CreateRet(Result->isVoidTy() ? nullptr : Call);
}

void reportMapping(CallInst &Call, MappingAction Action) {
  IRBuilder<> Builder(Action == MappingAction::Unmap ? &Call
                                                     : Call.getNextNode());
  auto Number = [&](unsigned Position, unsigned Bits = 64) {
    return Builder.CreateZExtOrTrunc(Call.getArgOperand(Position),
                                     Builder.getIntNTy(Bits));
  };
  auto Report = [&](StringRef Entry, ArrayRef<Value *> Arguments) {
    emitCall(Builder, Entry, Builder.getVoidTy(), Arguments);
  };
  if (Action == MappingAction::Map)
    Report(CYGNET_ENTRY_NAME(after_mmap), {&Call, Number(1), Number(3, 32)});
  else if (Action == MappingAction::Remap)
    Report(CYGNET_ENTRY_NAME(after_mremap),
           {&Call, Call.getArgOperand(0), Number(1), Number(2)});
  else if (Action == MappingAction::Unmap)
    Report(CYGNET_ENTRY_NAME(before_munmap),
           {Call.getArgOperand(0), Number(1)});
}

} // namespace cygnet
