//===- Miss.cpp - The call to a probe's slow path -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "emit/Miss.h"
#include "cygnet/EntryPoints.h"
#include "emit/IRHelpers.h"
#include "facts/Target.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;

namespace cygnet {

/// Calls the slow path from inline assembly. A real call would make a leaf
/// function set up a stack frame even when its probe hits.
static Value *emitMissWithoutFrame(IRBuilder<> &Builder, Value *Site) {
  // This is `lea -128(%rsp), %rsp; call *%r11`, which steps over the red zone.
  // It is written in bytes, so that it suits both AT&T and Intel syntax.
  static_assert(layout::RedZoneBytes == 128);
  constexpr StringRef Code =
      ".byte 0x48, 0x8d, 0x64, 0x24, 0x80, 0x41, 0xff, 0xd3";
  std::string Constraints =
      "={ax},0,{r11},~{memory},~{dirflag},~{fpsr},~{flags}";
  for (int Number = 0; Number < 32; ++Number)
    Constraints += ",~{xmm" + std::to_string(Number) + "}";
  for (int Number = 0; Number < 8; ++Number)
    Constraints += ",~{k" + std::to_string(Number) + "}";

  auto *Miss =
      cast<Function>(declareFunction(*Builder.GetInsertBlock()->getModule(),
                                     CYGNET_ENTRY_NAME(miss_anywhere),
                                     FunctionType::get(Builder.getVoidTy(),
                                                       /*isVarArg=*/false))
                         .getCallee());
  // The dynamic linker's lazy binding would clobber registers that the slow
  // path promises to keep.
  Miss->addFnAttr(Attribute::NonLazyBind);
  PointerType *Pointer = Builder.getPtrTy();
  CallInst *Call = Builder.CreateCall(
      InlineAsm::get(FunctionType::get(Pointer, {Pointer, Pointer}, false),
                     Code, Constraints, /*hasSideEffects=*/true),
      {Site, Miss});
  Call->setDoesNotThrow();
  Call->setNoSanitizeMetadata();
  return Call;
}

Value *emitMiss(IRBuilder<> &Builder, Value *Site) {
  const Module &M = *Builder.GetInsertBlock()->getModule();
  // Flang has no assembler for inline asm.
  if (Triple(M.getTargetTriple()).getArch() == Triple::x86_64 && !isFortran(M))
    return emitMissWithoutFrame(Builder, Site);
  return emitCall(Builder, CYGNET_ENTRY_NAME(miss), Builder.getPtrTy(), Site);
}

} // namespace cygnet
