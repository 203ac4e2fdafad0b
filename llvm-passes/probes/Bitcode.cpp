//===- Bitcode.cpp - Runtime parts embedded in the plugin -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "probes/Bitcode.h"
#include "probes/Probe.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Linker/Linker.h"
#include "llvm/TargetParser/Triple.h"

#define CYGNET_EMBED(Name, File)                                               \
  asm(".pushsection .rodata\n.balign 4\ncygnet" #Name "Begin:\n"               \
      ".incbin \"" CYGNET_BITCODE_DIR "/" File "\"\n"                          \
      "cygnet" #Name "End:\n.popsection");                                     \
  extern "C" __attribute__((visibility("hidden")))                             \
  const char cygnet##Name##Begin[],                                            \
      cygnet##Name##End[];                                                     \
  static llvm::StringRef embedded##Name() {                                    \
    return {cygnet##Name##Begin,                                               \
            static_cast<size_t>(cygnet##Name##End - cygnet##Name##Begin)};     \
  }

CYGNET_EMBED(Guard, "guard.bc")
CYGNET_EMBED(NvptxStubs, "stubs-nvptx.bc")
CYGNET_EMBED(AmdgpuStubs, "stubs-amdgpu.bc")
CYGNET_EMBED(NvptxCounters, "counters-nvptx.bc")
CYGNET_EMBED(AmdgpuCounters, "counters-amdgpu.bc")

using namespace llvm;

namespace cygnet {

static StringRef findBitcode(const Module &M, RuntimePart Part) {
  Triple Target(M.getTargetTriple());
  bool IsStubs = Part == RuntimePart::DeviceStubs;
  if (Part == RuntimePart::Guard)
    return Target.isOSLinux() && M.getDataLayout().getPointerSize() == 8
               ? embeddedGuard()
               : "";
  if (Target.isNVPTX())
    return IsStubs ? embeddedNvptxStubs() : embeddedNvptxCounters();
  if (Target.isAMDGCN())
    return IsStubs ? embeddedAmdgpuStubs() : embeddedAmdgpuCounters();
  return "";
}

bool hasRuntimePart(const Module &M, RuntimePart Part) {
  return !findBitcode(M, Part).empty();
}

/// Makes \p Part look as if it had been compiled with the flags of \p M.
static void adoptTarget(Module &Part, const Module &M) {
  Part.setTargetTriple(M.getTargetTriple());
  Part.setDataLayout(M.getDataLayout());
  for (NamedMDNode &Node : make_early_inc_range(Part.named_metadata()))
    Part.eraseNamedMetadata(&Node);
  auto Model = find_if(M, [](const Function &F) {
    return !F.isDeclaration() && F.hasFnAttribute("target-features") &&
           !F.hasFnAttribute(Attribute::AlwaysInline);
  });
  for (Function &F : Part) {
    if (F.isIntrinsic())
      continue;
    // Keep no claim about the hardware, nor one that a user's hook may break.
    AttrBuilder Kept(F.getContext());
    for (Attribute::AttrKind Kind :
         {Attribute::AlwaysInline, Attribute::Convergent, Attribute::NoInline,
          Attribute::NoUnwind, Attribute::UWTable})
      if (F.hasFnAttribute(Kind))
        Kept.addAttribute(F.getFnAttribute(Kind));
    F.setAttributes(
        AttributeList::get(F.getContext(), AttributeList::FunctionIndex, Kept));
    if (F.isDeclaration())
      continue;
    F.setUnnamedAddr(GlobalValue::UnnamedAddr::None);
    markAsOwn(F);
    // A host function may have more features than the machine that runs this.
    if (Model != M.end() && !Triple(M.getTargetTriple()).isOSLinux())
      for (StringRef Kind : {"target-cpu", "target-features"})
        if (Model->hasFnAttribute(Kind))
          F.addFnAttr(Model->getFnAttribute(Kind));
  }
}

void linkRuntimePart(Module &M, RuntimePart Part,
                     GlobalValue::LinkageTypes Linkage) {
  std::unique_ptr<Module> Runtime = cantFail(
      parseBitcodeFile({findBitcode(M, Part), "cygnet"}, M.getContext()));
  adoptTarget(*Runtime, M);
  auto SetLinkage = [&](Module &Linked, const StringSet<> &Names) {
    for (const auto &Name : Names) {
      auto *Object = cast<GlobalObject>(Linked.getNamedValue(Name.getKey()));
      if (Object->hasLocalLinkage())
        continue;
      Object->setVisibility(GlobalValue::DefaultVisibility);
      Object->setLinkage(Linkage);
      if (Object->hasLinkOnceODRLinkage())
        Object->setComdat(Linked.getOrInsertComdat(Name.getKey()));
      // Libraries share the variables, but need not pay to share the code.
      if (isa<Function>(Object) && !Object->hasLocalLinkage())
        Object->setVisibility(GlobalValue::HiddenVisibility);
    }
  };
  if (Linker::linkModules(M, std::move(Runtime), Linker::LinkOnlyNeeded,
                          SetLinkage))
    M.getContext().emitError("cygnet: cannot link the embedded runtime");
}

} // namespace cygnet
