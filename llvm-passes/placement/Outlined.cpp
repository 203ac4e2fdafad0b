//===- Outlined.cpp - Where generated functions came from -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "placement/Outlined.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Module.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;

namespace cygnet {

using format::SiteKind;

static constexpr StringRef KernelPrefix = "__omp_offloading_";

bool hasOpenMPName(StringRef Symbol) {
  return Symbol.starts_with(KernelPrefix) || Symbol.starts_with("_omp_") ||
         Symbol.contains(".omp") || Symbol.contains("_omp_outlined") ||
         Symbol.starts_with(".red_");
}

/// Drops what LLVM appends to keep names apart.
static StringRef withoutNumber(StringRef Symbol) {
  return Symbol.rtrim("0123456789").rtrim("._$");
}

/// With -g, a region's code moves to a function of this name.
static bool isDebugBody(const Function *F) {
  return F && hasOpenMPName(F->getName()) &&
         withoutNumber(F->getName()).ends_with("_debug");
}

static bool isDebugWrapper(const Function &F) {
  return any_of(instructions(F), [](const Instruction &I) {
    const auto *Call = dyn_cast<CallBase>(&I);
    return Call && isDebugBody(Call->getCalledFunction());
  });
}

static bool isOutlinedName(StringRef Symbol) {
  Symbol = withoutNumber(Symbol);
  Symbol.consume_back("_debug");
  return Symbol.ends_with("omp_outlined") || Symbol.ends_with("omp_par");
}

/// Reads `__omp_offloading_DEVICE_FILE_SYMBOL_lLINE[_COUNT][_debug__]`.
static std::optional<Origin> parseKernelName(StringRef Name) {
  if (!Name.consume_front(KernelPrefix))
    return std::nullopt;
  Name = Name.split('_').second.split('_').second;
  auto [Symbol, Rest] = Name.rsplit("_l");
  Origin Kernel{Symbol.str(), SiteKind::Target};
  if (Rest.consumeInteger(10, Kernel.Line) || Rest.contains("omp"))
    return std::nullopt;
  return Kernel;
}

/// `_ZThn8_N4Pipe5writeEv` adjusts `this` for `_ZN4Pipe5writeEv`.
static std::optional<Origin> parseThunkName(StringRef Name) {
  if (!Name.consume_front("_ZT"))
    return std::nullopt;
  for (int Offsets = Name.consume_front("c") ? 2 : 1; Offsets; --Offsets) {
    if (Name.consume_front("v"))
      Name = Name.split('_').second;
    else if (!Name.consume_front("h"))
      return std::nullopt;
    Name = Name.split('_').second;
  }
  return Origin{("_Z" + Name).str()};
}

/// The instruction that hands \p F to the runtime, else one that calls it.
static const Instruction *findLaunch(const Function &F) {
  const Instruction *Found = nullptr;
  for (const Use &Reference : F.uses()) {
    const auto *User = dyn_cast<Instruction>(Reference.getUser());
    if (!User || User->getFunction() == &F)
      continue;
    const auto *Call = dyn_cast<CallBase>(User);
    if (Call && !Call->isCallee(&Reference))
      return Call;
    Found = User;
  }
  return Found;
}

static std::optional<SiteKind> launchedKind(const Instruction &Launch) {
  const auto *Call = dyn_cast<CallBase>(&Launch);
  StringRef Callee = Call ? Call->getCalledOperand()->getName() : "";
  if (Callee == "__kmpc_omp_task_alloc")
    return SiteKind::Task;
  // The task around a `target nowait` holds none of the user's code.
  if (Callee == "__kmpc_omp_target_task_alloc")
    return std::nullopt;
  // A GPU's teams region is called directly, like a host's `parallel if(0)`.
  Triple Target(Launch.getModule()->getTargetTriple());
  bool IsGpu = Target.isNVPTX() || Target.isAMDGPU();
  if (Callee == "__kmpc_fork_teams" ||
      (IsGpu && !Callee.starts_with("__kmpc_")))
    return SiteKind::Teams;
  return SiteKind::Parallel;
}

std::optional<Origin> findOrigin(const Function &Generated) {
  if (!hasOpenMPName(Generated.getName()))
    return parseThunkName(Generated.getName());

  bool HoldsCode = !isDebugWrapper(Generated);
  if (std::optional<Origin> Kernel = parseKernelName(Generated.getName())) {
    if (!HoldsCode)
      Kernel->Region.reset();
    return Kernel;
  }

  Origin Result;
  bool NeedsKind = HoldsCode && isOutlinedName(Generated.getName());
  SmallPtrSet<const Function *, 8> Seen;
  for (const Function *At = &Generated; Seen.insert(At).second;) {
    const Instruction *Launch = findLaunch(*At);
    if (!Launch)
      break;
    const Function *From = Launch->getFunction();
    if (NeedsKind && !isDebugBody(At) &&
        !From->getName().starts_with(".omp_task_entry.")) {
      NeedsKind = false;
      Result.Region = launchedKind(*Launch);
      Result.Line = Launch->getDebugLoc() ? Launch->getDebugLoc().getLine() : 0;
    }
    std::optional<Origin> Kernel = parseKernelName(From->getName());
    if (Kernel || !hasOpenMPName(From->getName())) {
      Result.Symbol = Kernel ? Kernel->Symbol : From->getName().str();
      return Result;
    }
    At = From;
  }
  return std::nullopt;
}

} // namespace cygnet
