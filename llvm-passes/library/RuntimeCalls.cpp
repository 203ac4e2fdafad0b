//===- RuntimeCalls.cpp - Library calls that the runtime handles ----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "cygnet/EntryPoints.h"
#include "emit/IRHelpers.h"
#include "library/Wrappers.h"

using namespace llvm;

namespace cygnet {

/// Returns whether \p M may go into a library that is loaded without
/// \p Callee. A shared library loads without a function that it never calls,
/// but not if it takes that function's address. An exception handler needs the
/// C++ library at load time anyway.
static bool mayBeMissing(const Module &M, const LibraryFunction &Callee) {
  bool IsNeededAnyway =
      Callee.Allocator && Callee.Allocator->isOperator()
          ? M.getFunction("__gxx_personality_v0") != nullptr
          : is_contained({"malloc", "calloc", "realloc", "free"},
                         StringRef(Callee.Symbol));
  return !IsNeededAnyway && M.getPICLevel() != PICLevel::NotPIC &&
         M.getPIELevel() == PIELevel::Default;
}

/// Returns a new function that only calls \p Callee.
static Function &createStub(Function &Wrapper, FunctionCallee Callee,
                            unsigned ArgumentCount) {
  FunctionType *Form = Wrapper.getFunctionType();
  Function &Stub = createHelper(
      *Wrapper.getParent(), Wrapper.getName() + ".stub", /*IsShared=*/false,
      FunctionType::get(Form->getReturnType(),
                        Form->params().take_front(ArgumentCount),
                        /*isVarArg=*/false));
  Stub.removeFnAttr(Attribute::NoUnwind);
  IRBuilder<> Builder(&Stub.getEntryBlock());
  CallInst *Call = Builder.CreateCall(
      Callee, SmallVector<Value *>(make_pointer_range(Stub.args())));
  Call->setTailCall();
  Builder.CreateRet(Call->getType()->isVoidTy() ? nullptr : Call);
  return Stub;
}

static Value *asWord(IRBuilder<> &Builder, Value *Argument) {
  return Argument->getType()->isPointerTy()
             ? Builder.CreatePtrToInt(Argument, Builder.getInt64Ty())
             : Builder.CreateZExt(Argument, Builder.getInt64Ty());
}

/// Returns the layout::MpiCallee of \p Function.
static GlobalVariable &emitMpiCallee(IRBuilder<> &Builder, Constant *Function,
                                     StringRef Symbol) {
  Constant *Fields = ConstantStruct::getAnon(
      {Function, Builder.CreateGlobalString(Symbol, "cygnet.mpi"),
       ConstantPointerNull::get(Builder.getPtrTy())});
  GlobalVariable &Callee =
      createConstant(*Builder.GetInsertBlock()->getModule(), Fields->getType(),
                     "cygnet.mpi", /*IsShared=*/false);
  Callee.setInitializer(Fields);
  Callee.setAlignment(Align(alignof(layout::MpiCallee)));
  Callee.setConstant(false);
  return Callee;
}

void emitInterceptedCall(IRBuilder<> &Builder, const CallBase &Original,
                         const LibraryFunction &Callee) {
  static constexpr StringRef OfAllocators[] = {
#define CYGNET_ALLOCATOR(Symbol, Name, Action, Arguments)                      \
  CYGNET_ENTRY_NAME(allocator_##Symbol),
#include "cygnet/Allocators.def"
  };
  Function &Wrapper = *Builder.GetInsertBlock()->getParent();
  auto *Target = cast<Constant>(Original.getCalledOperand());
  if (mayBeMissing(*Wrapper.getParent(), Callee))
    Target = &createStub(Wrapper, {Original.getFunctionType(), Target},
                         Original.arg_size());
  SmallVector<Value *> Words;
  for (unsigned Position = 0; Position < Original.arg_size(); ++Position)
    Words.push_back(asWord(Builder, Wrapper.getArg(Position)));
  if (Callee.isMpi()) {
    auto *Room = ArrayType::get(Builder.getInt64Ty(), layout::MostMpiArguments);
    AllocaInst *Array = createLocal(Wrapper, Room);
    for (auto [Position, Word] : enumerate(Words))
      Builder.CreateStore(
          Word, Builder.CreateConstInBoundsGEP2_64(Room, Array, 0, Position));
    Words = {&emitMpiCallee(Builder, Target, Callee.Symbol), Array};
  } else {
    Words.resize(3, Builder.getInt64(0));
    Words.push_back(Target);
  }

  Type *Result = Wrapper.getReturnType();
  auto *Form = FunctionType::get(
      Result,
      SmallVector<Type *>(map_range(Words, std::mem_fn(&Value::getType))),
      /*isVarArg=*/false);
  Function &Entry = declareEagerly(
      Builder,
      Callee.isMpi() ? CYGNET_ENTRY_NAME(call_mpi)
                     : OfAllocators[Callee.Allocator - layout::Allocators],
      Form);
  Entry.removeFnAttr(Attribute::NoUnwind);
  CallInst *Call = Builder.CreateCall(Form, &Entry, Words);
  Call->setTailCall(!Callee.isMpi());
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
