//===- Miss.cpp - The call to a probe's slow path -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "probes/Miss.h"
#include "cygnet/EntryPoints.h"
#include "placement/IRFrontend.h"
#include "probes/Probe.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;

namespace cygnet {

/// A real call would make every path through a function set up a stack frame.
static Value *emitMissWithoutFrame(IRBuilder<> &Builder, GlobalVariable &Site) {
  // `lea -128(%rsp), %rsp; call *%r11`, in bytes to suit either asm syntax.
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
      cast<Function>(Site.getParent()
                         ->getOrInsertFunction(CYGNET_ENTRY_NAME(miss_anywhere),
                                               Builder.getVoidTy())
                         .getCallee());
  // The lazy binder would not keep the registers.
  Miss->addFnAttr(Attribute::NonLazyBind);
  PointerType *Pointer = Builder.getPtrTy();
  CallInst *Call = Builder.CreateCall(
      InlineAsm::get(FunctionType::get(Pointer, {Pointer, Pointer}, false),
                     Code, Constraints, /*hasSideEffects=*/true),
      {&Site, Miss});
  Call->setDoesNotThrow();
  Call->setNoSanitizeMetadata();
  return Call;
}

Value *emitMiss(IRBuilder<> &Builder, GlobalVariable &Site) {
  const Module &M = *Site.getParent();
  // Flang has no assembler for inline asm.
  if (Triple(M.getTargetTriple()).getArch() == Triple::x86_64 && !isFortran(M))
    return emitMissWithoutFrame(Builder, Site);
  return emitCall(Builder, CYGNET_ENTRY_NAME(miss), Builder.getPtrTy(), &Site);
}

} // namespace cygnet
