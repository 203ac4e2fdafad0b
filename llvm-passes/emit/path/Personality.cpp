//===- Personality.cpp - Unwinding past a probe's landing pads ------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "emit/path/Personality.h"
#include "cygnet/EntryPoints.h"
#include "emit/IRHelpers.h"
#include "llvm/BinaryFormat/Dwarf.h"

using namespace llvm;

namespace cygnet {

static Function &createPersonality(Function &Usual, StringRef Symbol) {
  enum Parameter : uint8_t { Version, Actions, Class, Exception, Frame };
  constexpr int ContinueUnwind = 8;
  LLVMContext &Context = Usual.getContext();
  IRBuilder<> Builder(Context);
  Type *Int = Builder.getInt32Ty(), *Word = Builder.getInt64Ty();
  Type *Pointer = Builder.getPtrTy();
  FunctionType *Form = FunctionType::get(
      Int, {Int, Int, Word, Pointer, Pointer}, /*isVarArg=*/false);
  Function &Routine =
      createHelper(*Usual.getParent(), Symbol, /*IsShared=*/true, Form);
  Builder.SetInsertPoint(&Routine.getEntryBlock());

  auto AskUnwinder = [&](StringRef Question, Type *Answer) {
    return Builder.CreateCall(
        &declareEagerly(Builder, Question,
                        FunctionType::get(Answer, Pointer, /*isVarArg=*/false)),
        Routine.getArg(Frame));
  };
  auto *Ask = BasicBlock::Create(Context, "ask", &Routine);
  auto *Skip = BasicBlock::Create(Context, "skip", &Routine);
  auto *Land = BasicBlock::Create(Context, "land", &Routine);

  // An exception table starts with the encoding of its landing pads' base. It
  // omits that base unless the function is split into several sections.
  Value *BaseEncoding = emitUncheckedLoad(
      Builder, Builder.getInt8Ty(),
      AskUnwinder("_Unwind_GetLanguageSpecificData", Pointer));
  Value *IsSplit =
      Builder.CreateICmpNE(BaseEncoding, Builder.getInt8(dwarf::DW_EH_PE_omit));
  Builder.CreateCondBr(IsSplit, Land, Ask, unlikelyWeights(Context));

  Builder.SetInsertPoint(Ask);
  Value *Stack = AskUnwinder("_Unwind_GetCFA", Word);
  Value *Start = AskUnwinder("_Unwind_GetRegionStart", Pointer);
  LoadInst *Mark = emitUncheckedLoad(
      Builder, Word,
      Builder.CreateConstGEP1_64(Builder.getInt8Ty(), Start,
                                 -sizeof(layout::FunctionMark)));
  Mark->setAlignment(Align(1));
  Value *Skips = Builder.CreateCall(
      &declareEagerly(Builder, CYGNET_ENTRY_NAME(skips_landing),
                      FunctionType::get(Builder.getInt8Ty(),
                                        {Int, Pointer, Word, Word},
                                        /*isVarArg=*/false)),
      {Routine.getArg(Actions), Routine.getArg(Exception), Stack, Mark});
  Builder.CreateCondBr(Builder.CreateIsNull(Skips), Land, Skip,
                       unlikelyWeights(Context));
  Builder.SetInsertPoint(Skip);
  Builder.CreateRet(Builder.getInt32(ContinueUnwind));
  Builder.SetInsertPoint(Land);
  Builder.CreateRet(Builder.CreateCall(
      Form, &Usual, SmallVector<Value *>(make_pointer_range(Routine.args()))));
  return Routine;
}

void makeLandingPadsOptional(Function &F) {
  auto *Usual = dyn_cast<Function>(F.getPersonalityFn());
  if (!Usual || Usual->hasLocalLinkage())
    return;
  std::string Symbol = CYGNET_ENTRY_NAME(personality) + Usual->getName().str();
  Function *Routine = F.getParent()->getFunction(Symbol);
  F.setPersonalityFn(Routine ? Routine : &createPersonality(*Usual, Symbol));
}

void letRuntimeUnwind(Function &F) {
  auto *Form =
      FunctionType::get(Type::getInt32Ty(F.getContext()), /*isVarArg=*/true);
  F.setPersonalityFn(cast<Constant>(
      declareFunction(*F.getParent(), CYGNET_ENTRY_NAME(pass_exception), Form)
          .getCallee()));
}

} // namespace cygnet
