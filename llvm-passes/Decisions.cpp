//===- Decisions.cpp - A verdict for each function of a module ------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Decisions.h"
#include "Remarks.h"
#include "placement/HookNames.h"
#include "probes/Counters.h"
#include "probes/Probe.h"
#include "selection/Names.h"

using namespace llvm;

namespace cygnet {

std::string Decision::name() const {
  static constexpr StringRef RegionNames[] = {"", "parallel", "teams", "task",
                                              "target"};
  std::string Name = displayName(Facts.Who);
  if (Region)
    Name += (" [" + RegionNames[static_cast<int>(*Region)] + "]").str();
  return Name;
}

static Decision describeFunction(Function &F, Frontend &Source) {
  if (std::optional<SourceFacts> Own = Source.describe(F.getName()))
    return {&F, std::move(*Own)};

  std::optional<Origin> From = findOrigin(F);
  std::optional<SourceFacts> Facts =
      From ? Source.describe(From->Symbol) : std::nullopt;
  Decision Result{&F, Facts ? std::move(*Facts)
                            : SourceFacts{Source.describeGenerated(F)}};
  if (Facts) {
    Result.Facts.Who.Symbols.emplace_back(F.getName());
    Result.Region = From->Region;
  }
  if (!Result.Region)
    Result.Facts.NeverBecause = "the compiler made it, or linked it in";
  else if (From->Line)
    Result.Facts.Who.Line = From->Line;
  return Result;
}

std::vector<Decision> describeFunctions(Module &M, Frontend &Source) {
  std::vector<Decision> All;
  for (Function &F : M)
    if (!F.isDeclaration())
      All.push_back(describeFunction(F, Source));
  return All;
}

void decideCounters(Module &M, ArrayRef<Decision> All, Selection &Lists,
                    Section Where, Frontend &Source) {
  CounterRemover Counters(M);
  for (const Decision &Each : All) {
    Verdict Choice = Lists.decide(Each.Facts.Who, Where);
    if (Each.F->hasFnAttribute(Attribute::Naked))
      Choice = {Action::Forbid, nullptr, "it is naked"};
    if (!Choice.isAllowed())
      Counters.exclude(*Each.F, Choice.Outcome);
    else if (Each.F->hasFnAttribute(Attribute::NoProfile))
      Choice = {Action::Forbid, nullptr,
                "it is marked 'no_profile_instrument_function'"};
    if (wantsRemarks(M.getContext()))
      remarkVerdict(*Each.F, Each.Facts.Who, Each.name(), "PGO counters",
                    Choice.isAllowed(), Choice.reason());
  }
  Counters.finish([&](StringRef Symbol) {
    std::optional<SourceFacts> Facts = Source.describe(Symbol);
    return Facts && !Lists.decide(Facts->Who, Where).isAllowed();
  });
}

static StringRef findObstacle(const Decision &Each, bool OnGpu) {
  const Function &F = *Each.F;
  if (!Each.Facts.NeverBecause.empty())
    return Each.Facts.NeverBecause;
  if (Each.Facts.IsForwarder && !Each.Region)
    return "it only forwards to another variant of itself";
  if (F.hasFnAttribute(ExcludedAttribute) ||
      F.hasFnAttribute(SelectedAttribute))
    return "an earlier pass decided on it";
  if (F.hasFnAttribute(Attribute::Naked))
    return "it is naked";
  if (F.getCallingConv() == CallingConv::X86_INTR ||
      F.hasFnAttribute("interrupt"))
    return "it is an interrupt handler";
  if (OnGpu && Each.Facts.IsDeviceLibrary)
    return "it is part of a device library or runtime";
  if (F.hasAvailableExternallyLinkage() && Each.Facts.Who.InSystemHeader)
    return "its real definition is in a system library";
  if (Each.Facts.IsImplicit && !Each.Choice.IsNamed)
    return "the compiler declared it, and no rule names it";
  return "";
}

/// Makes sure that no probe runs while one of \p Roots does. On the host they
/// get copies of what they call, so that other callers are still reported.
static void protect(FunctionSet Roots, StringRef What, bool MayCopy,
                    MutableArrayRef<Decision> All) {
  if (Roots.empty())
    return;
  for (Decision &Each : All)
    if (Roots.contains(Each.F))
      Each.reject(("it is " + What).str());
  Roots = withCallbacks(std::move(Roots));
  FunctionSet Reached = withCallees(Roots);
  if (MayCopy && any_of(All, [&](const Decision &Each) {
        return Each.isSelected() && Reached.contains(Each.F);
      })) {
    for (Function *Copy : copyCallees(Roots))
      Copy->addFnAttr(ExcludedAttribute);
    Reached = withCallees(Roots);
  }
  for (Decision &Each : All)
    if (Each.isSelected() && Reached.contains(Each.F))
      Each.reject((What + " calls it").str());
}

void decideProbes(Module &M, MutableArrayRef<Decision> All, Selection &Lists,
                  bool HooksMayCallAnything) {
  bool OnGpu = isGpu(M);
  FunctionSet Hooks = definedHooks(M);
  for (Decision &Each : All) {
    Each.Choice = Lists.decide(Each.Facts.Who, Section::Hooks);
    if (Each.Region)
      Each.Choice.IsRoot = false;
    if (Hooks.contains(Each.F))
      Each.reject("it is a hook");
    else if (StringRef Obstacle = findObstacle(Each, OnGpu); !Obstacle.empty())
      Each.reject(Obstacle.str());
  }
  protect(resolvers(M), "an ifunc resolver", /*MayCopy=*/true, All);
  if (!HooksMayCallAnything)
    protect(Hooks, "a hook", /*MayCopy=*/!OnGpu, All);
}

void markDecision(const Decision &Made) {
  Function &F = *Made.F;
  if (F.hasFnAttribute(SelectedAttribute))
    return;
  // `-pg` uses one of the same attributes.
  for (StringRef Kind :
       {StockEarlyEntry, StockEarlyExit, StockLateEntry, StockLateExit})
    if (isHookName(F.getFnAttribute(Kind).getValueAsString()))
      F.removeFnAttr(Kind);
  F.addFnAttr(Made.isSelected() ? SelectedAttribute : ExcludedAttribute);
}

} // namespace cygnet
