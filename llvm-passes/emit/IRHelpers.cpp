//===- IRHelpers.cpp - Small pieces of IR that probes share ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "emit/IRHelpers.h"
#include "cygnet/Layout.h"
#include "emit/Attributes.h"
#include "plan/SiteName.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/TargetParser/Triple.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

namespace cygnet {

void moveTo(IRBuilder<> &Builder, Instruction *Next) {
  Builder.SetInsertPoint(Next);
  DISubprogram *Scope = Next->getFunction()->getSubprogram();
  if (Scope && !Builder.getCurrentDebugLocation())
    Builder.SetCurrentDebugLocation(
        DILocation::get(Scope->getContext(), 0, 0, Scope));
}

MDNode *unlikelyWeights(LLVMContext &Context) {
  return MDBuilder(Context).createBranchWeights(1, (1U << 20) - 1);
}

AllocaInst *createLocal(Function &F, Type *Content) {
  BasicBlock &Entry = F.getEntryBlock();
  return IRBuilder<>(&Entry, Entry.begin()).CreateAlloca(Content);
}

Value *emitFieldAddress(IRBuilder<> &Builder, Value *Object, size_t Offset) {
  return Offset ? Builder.CreateConstInBoundsGEP1_64(Builder.getInt8Ty(),
                                                     Object, Offset)
                : Object;
}

LoadInst *emitUncheckedLoad(IRBuilder<> &Builder, Type *Content, Value *Address,
                            bool IsVolatile) {
  LoadInst *Load = Builder.CreateLoad(Content, Address, IsVolatile);
  Load->setNoSanitizeMetadata();
  return Load;
}

FunctionCallee declareFunction(Module &M, StringRef Symbol,
                               FunctionType *Form) {
  FunctionCallee Declared = M.getOrInsertFunction(Symbol, Form);
  // DataFlowSanitizer would rename the runtime's functions.
  if (Symbol.starts_with("__cygnet_"))
    if (auto *F = dyn_cast<Function>(Declared.getCallee()))
      F->addFnAttr(Attribute::DisableSanitizerInstrumentation);
  return Declared;
}

Function &declareEagerly(IRBuilder<> &Builder, StringRef Symbol,
                         FunctionType *Form) {
  auto &Entry = *cast<Function>(
      declareFunction(*Builder.GetInsertBlock()->getModule(), Symbol, Form)
          .getCallee());
  Entry.addFnAttr(Attribute::NonLazyBind);
  return Entry;
}

CallInst *emitCall(IRBuilder<> &Builder, StringRef Symbol, Type *Result,
                   ArrayRef<Value *> Arguments) {
  SmallVector<Type *, 2> Parameters;
  for (Value *Argument : Arguments)
    Parameters.push_back(Argument->getType());
  CallInst *Call = Builder.CreateCall(
      declareFunction(
          *Builder.GetInsertBlock()->getModule(), Symbol,
          FunctionType::get(Result, Parameters, /*isVarArg=*/false)),
      Arguments);
  Call->setDoesNotThrow();
  return Call;
}

/// Lets the linker keep one copy of \p Object for each library.
static void shareWithinLibrary(GlobalObject &Object) {
  Module &M = *Object.getParent();
  Object.setLinkage(GlobalValue::LinkOnceODRLinkage);
  Object.setVisibility(GlobalValue::HiddenVisibility);
  if (Triple(M.getTargetTriple()).supportsCOMDAT())
    Object.setComdat(M.getOrInsertComdat(Object.getName()));
}

CallInst *emitForwardingCall(IRBuilder<> &Builder, Function &Copy) {
  Function &F = *Builder.GetInsertBlock()->getParent();
  CallInst *Call = Builder.CreateCall(
      &Copy, SmallVector<Value *>(make_pointer_range(F.args())));
  Call->setCallingConv(F.getCallingConv());
  Call->setAttributes(F.getAttributes().removeFnAttributes(F.getContext()));
  Builder.CreateRet(Call->getType()->isVoidTy() ? nullptr : Call);
  return Call;
}

Function &createHelper(Module &M, const Twine &Symbol, bool IsShared,
                       FunctionType *Form) {
  Function *Helper = Function::createWithDefaultAttr(
      Form ? Form
           : FunctionType::get(Type::getVoidTy(M.getContext()),
                               /*isVarArg=*/false),
      GlobalValue::InternalLinkage, M.getDataLayout().getProgramAddressSpace(),
      Symbol, &M);
  if (IsShared)
    shareWithinLibrary(*Helper);
  Helper->setDoesNotThrow();
  markAsGenerated(*Helper);
  BasicBlock::Create(M.getContext(), "", Helper);
  return *Helper;
}

void callAtStartup(Module &M, StringRef Symbol, ArrayRef<Value *> Arguments,
                   int Priority) {
  Function &Constructor = createHelper(M, "cygnet.startup", /*IsShared=*/false);
  IRBuilder<> Builder(&Constructor.getEntryBlock());
  emitCall(Builder, Symbol, Builder.getVoidTy(), Arguments);
  Builder.CreateRetVoid();
  appendToGlobalCtors(M, &Constructor, Priority);
}

GlobalVariable &createConstant(Module &M, Type *Content, const Twine &Symbol,
                               bool IsShared) {
  auto *Created =
      new GlobalVariable(M, Content, /*isConstant=*/true,
                         GlobalValue::PrivateLinkage, nullptr, Symbol);
  Created->setAlignment(Align(1));
  Created->setUnnamedAddr(GlobalValue::UnnamedAddr::Global);
  GlobalValue::SanitizerMetadata Unchecked;
  Unchecked.NoAddress = Unchecked.NoHWAddress = true;
  Created->setSanitizerMetadata(Unchecked);
  if (IsShared)
    shareWithinLibrary(*Created);
  return *Created;
}

} // namespace cygnet
