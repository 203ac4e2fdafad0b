//===- Bitcode.cpp - Runtime parts embedded in the plugin -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "emit/Bitcode.h"
#include "emit/Attributes.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Linker/Linker.h"
#include "llvm/TargetParser/Triple.h"

// This defines embeddedNAME(), which returns the bytes of a bitcode file.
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
  assert(
      (Part == RuntimePart::Guard || Target.isNVPTX() || Target.isAMDGCN()) &&
      "the mode allows device parts for these GPUs only");
  switch (Part) {
  case RuntimePart::Guard:
    return embeddedGuard();
  case RuntimePart::DeviceStubs:
    return Target.isNVPTX() ? embeddedNvptxStubs() : embeddedAmdgpuStubs();
  case RuntimePart::DeviceCounters:
    return Target.isNVPTX() ? embeddedNvptxCounters()
                            : embeddedAmdgpuCounters();
  }
  llvm_unreachable("unknown part of the runtime");
}

/// Makes \p Part look as if it had been compiled with the flags of \p M.
static void adoptTarget(Module &Part, const Module &M) {
  Part.setTargetTriple(M.getTargetTriple());
  Part.setDataLayout(M.getDataLayout());
  for (NamedMDNode &Node : make_early_inc_range(Part.named_metadata()))
    Part.eraseNamedMetadata(&Node);
  auto UserFunction = find_if(M, [](const Function &F) {
    return !F.isDeclaration() && F.hasFnAttribute("target-features") &&
           !F.hasFnAttribute(Attribute::AlwaysInline);
  });
  for (Function &F : Part) {
    if (F.isIntrinsic())
      continue;
    // Drop the attributes that name a processor, and those that a user's hook
    // could make untrue.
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
    markAsGenerated(F);
    // GPU code takes the processor of the user's code. The guard does not,
    // since a host function may be compiled for features that the machine
    // lacks.
    if (UserFunction != M.end() && !Triple(M.getTargetTriple()).isOSLinux())
      for (StringRef Kind : {"target-cpu", "target-features"})
        if (UserFunction->hasFnAttribute(Kind))
          F.addFnAttr(UserFunction->getFnAttribute(Kind));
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
      // All libraries share the guard's variables. Each keeps its own
      // functions, so that calls need no PLT.
      if (isa<Function>(Object) && !Object->hasLocalLinkage())
        Object->setVisibility(GlobalValue::HiddenVisibility);
    }
  };
  if (Linker::linkModules(M, std::move(Runtime), Linker::LinkOnlyNeeded,
                          SetLinkage))
    M.getContext().emitError("cygnet: cannot link the embedded runtime");
}

} // namespace cygnet
