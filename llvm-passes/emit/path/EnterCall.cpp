//===- EnterCall.cpp - A probe's call of the runtime ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "emit/path/EnterCall.h"
#include "cygnet/EntryPoints.h"
#include "emit/IRHelpers.h"
#include "facts/Target.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;

namespace cygnet {

/// A real call would make a leaf function set up a stack frame even when its
/// probe takes the fast path, so this call is in inline assembly.
static Value *emitCallWithoutFrame(IRBuilder<> &Builder, StringRef Symbol,
                                   Value *Argument) {
  // This steps over the red zone, and is written in bytes so that it suits both
  // AT&T and Intel syntax. The callee must not raise the stack pointer itself:
  // valgrind takes the red zone for undefined after each return.
  static_assert(layout::RedZoneBytes == 128);
  constexpr StringRef Code = ".byte 0x48, 0x83, 0xc4, 0x80, " // add $-128, %rsp
                             "0x41, 0xff, 0xd3, "             // call *%r11
                             "0x48, 0x83, 0xec, 0x80";        // sub $-128, %rsp
  std::string Constraints =
      "={ax},{r10},{r11},~{memory},~{dirflag},~{fpsr},~{flags}";
  for (int Number = 0; Number < 32; ++Number)
    Constraints += ",~{xmm" + std::to_string(Number) + "}";
  for (int Number = 0; Number < 8; ++Number)
    Constraints += ",~{k" + std::to_string(Number) + "}";

  Function &Entry = declareEagerly(
      Builder, Symbol,
      FunctionType::get(Builder.getVoidTy(), /*isVarArg=*/false));
  PointerType *Pointer = Builder.getPtrTy();
  CallInst *Call = Builder.CreateCall(
      InlineAsm::get(FunctionType::get(Pointer, {Pointer, Pointer}, false),
                     Code, Constraints, /*hasSideEffects=*/true),
      {Argument, &Entry});
  Call->setDoesNotThrow();
  Call->setNoSanitizeMetadata();
  return Call;
}

/// The function's arguments can stay in their registers across this call.
static Value *emitPreservingEnter(IRBuilder<> &Builder, Value *Site) {
  Function &Entry =
      declareEagerly(Builder, CYGNET_ENTRY_NAME(enter_preserving),
                     FunctionType::get(Builder.getPtrTy(), Site->getType(),
                                       /*isVarArg=*/false));
  Entry.setCallingConv(CallingConv::PreserveMost);
  // The `nest` attribute passes a parameter in r10.
  Entry.addParamAttr(0, Attribute::Nest);
  CallInst *Call = Builder.CreateCall(&Entry, Site);
  Call->setCallingConv(Entry.getCallingConv());
  Call->addParamAttr(0, Attribute::Nest);
  Call->setDoesNotThrow();
  Call->setNoSanitizeMetadata();
  return Call;
}

/// The large code model may bind any function lazily, which clobbers r10.
static bool hasPreservingCalls(const Module &M) {
  return Triple(M.getTargetTriple()).getArch() == Triple::x86_64 &&
         M.getCodeModel() != CodeModel::Large;
}

Value *emitEnterCall(IRBuilder<> &Builder, Value *Site, bool StaysFrameless) {
  const Module &M = *Builder.GetInsertBlock()->getModule();
  if (hasPreservingCalls(M) && (!StaysFrameless || isFortran(M)))
    return emitPreservingEnter(Builder, Site);
  return emitCountingCall(Builder, CYGNET_ENTRY_NAME(enter),
                          CYGNET_ENTRY_NAME(enter_anywhere), Site,
                          Builder.getPtrTy());
}

Value *emitCountingCall(IRBuilder<> &Builder, StringRef Usual,
                        StringRef Anywhere, Value *Argument, Type *Result) {
  const Module &M = *Builder.GetInsertBlock()->getModule();
  // Flang has no assembler for inline asm.
  if (hasPreservingCalls(M) && !isFortran(M))
    return emitCallWithoutFrame(
        Builder, Anywhere,
        Builder.CreateBitOrPointerCast(Argument, Builder.getPtrTy()));
  // An ifunc resolver may get here before lazy binding works.
  declareEagerly(
      Builder, Usual,
      FunctionType::get(Result, Argument->getType(), /*isVarArg=*/false));
  return emitCall(Builder, Usual, Result, Argument);
}

} // namespace cygnet
