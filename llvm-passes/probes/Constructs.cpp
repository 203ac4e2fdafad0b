//===- Constructs.cpp - Source names for OpenMP's callbacks ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "probes/Constructs.h"
#include "placement/Outlined.h"
#include "probes/Profile.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace cygnet {

using format::SiteKind;

static std::optional<SiteKind> constructKind(StringRef Callee) {
  return StringSwitch<std::optional<SiteKind>>(Callee)
      .StartsWith("__kmpc_fork_call", SiteKind::Parallel)
      .Case("__kmpc_fork_teams", SiteKind::Teams)
      .StartsWith("__tgt_target_kernel", SiteKind::Target)
      .StartsWith("__tgt_target_data_", SiteKind::TargetData)
      .StartsWith("omp_init_lock", SiteKind::Lock)
      .StartsWith("omp_init_nest_lock", SiteKind::NestLock)
      .StartsWith("__kmpc_critical", SiteKind::Critical)
      .Case("__kmpc_ordered", SiteKind::Ordered)
      .Default(std::nullopt);
}

/// The function with the code of the region that \p Launch starts.
static const Function *findRegionBody(const CallBase &Launch) {
  const Function *Region = nullptr;
  for (const Value *Argument : Launch.args()) {
    // A target region's id is named for its host version.
    StringRef Name = Argument->getName();
    if (Name.consume_back(".region_id"))
      Region = Launch.getModule()->getFunction(Name.drop_front());
    else if (isa<Function>(Argument))
      Region = cast<Function>(Argument);
  }
  if (!Region)
    return nullptr;
  if (std::optional<Origin> Own = findOrigin(*Region); Own && !Own->Region)
    for (const Instruction &I : instructions(*Region))
      if (const auto *Call = dyn_cast<CallBase>(&I))
        if (hasOpenMPName(Call->getCalledOperand()->getName()))
          return Call->getCalledFunction();
  return Region;
}

static std::string criticalName(const CallBase &Enter) {
  StringRef Name =
      Enter.arg_size() > 2 ? Enter.getArgOperand(2)->getName() : "";
  return Name.consume_front(".gomp_critical_user_") && Name.consume_back(".var")
             ? Name.str()
             : "";
}

void nameOpenMPConstructs(
    Module &M,
    function_ref<std::optional<NamedFunction>(const Function *)> Lookup) {
  for (CallBase *Call : findCalls(M, [](StringRef Callee) {
         return constructKind(Callee).has_value();
       })) {
    SiteKind Kind = *constructKind(Call->getCalledOperand()->getName());
    bool IsHostRegion = Kind == SiteKind::Parallel || Kind == SiteKind::Teams;
    if (IsHostRegion || Kind == SiteKind::Target) {
      // The same site as the region's own probe, so that they share a node.
      std::optional<NamedFunction> Body = Lookup(findRegionBody(*Call));
      if (Body && (Body->IsProbed || !IsHostRegion))
        nameConstruct(*Call, Body->Site);
    } else if (std::optional<NamedFunction> In = Lookup(Call->getFunction())) {
      SiteName &Construct = In->Site;
      Construct.Kind = Kind;
      Construct.Flags = format::SiteBeforeInlining;
      if (Call->getDebugLoc())
        Construct.Line = Call->getDebugLoc().getLine();
      if (Kind == SiteKind::Critical)
        Construct.Detail = criticalName(*Call);
      nameConstruct(*Call, Construct);
    }
  }
}

} // namespace cygnet
