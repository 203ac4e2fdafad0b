//===- Eligibility.cpp - Which functions can have a probe -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "plan/Eligibility.h"
#include "plan/Mode.h"

using namespace llvm;

namespace cygnet {

static Verdict rejection(const Twine &Reason) {
  return {Action::Skip, nullptr, Reason.str()};
}

std::optional<Verdict> rejectIfSmall(FunctionSize Size, unsigned MinSize) {
  if (Size.HasLoop || Size.Instructions >= MinSize)
    return std::nullopt;
  return rejection(
      "it has no loop, and is smaller than 'min-size=" + Twine(MinSize) + "'");
}

/// Returns the reason why \p Function can have no probe, or an empty string.
static StringRef findObstacle(const FunctionFacts &Function, bool IsGpu) {
  const SourceFacts &Source = Function.Source;
  if (!Source.NeverBecause.empty())
    return Source.NeverBecause;
  if (Source.IsForwarder && !Function.Region)
    return "it only forwards to another variant of itself";
  if (Function.WasExcluded || Function.WasSelected)
    return "an earlier pass decided on it";
  if (Function.IsNaked)
    return "it is naked";
  if (Function.IsInterruptHandler)
    return "it is an interrupt handler";
  if (IsGpu && Source.IsDeviceLibrary)
    return "it is part of a device library or runtime";
  if (Function.IsAvailableExternally && Source.Id.InSystemHeader)
    return "its real definition is in a system library";
  if (Function.IsRegionHelper && !Function.ProbeVerdict.IsRoot &&
      !Function.ProbeVerdict.IsRegion)
    return "it begins or ends a region for its caller";
  if (Source.IsImplicit && !Function.ProbeVerdict.IsNamed)
    return "the compiler declared it, and no rule names it";
  return "";
}

/// A function that a list only skips still has its callees in the profile, so
/// its body may be changed.
static bool mayChangeBody(const FunctionFacts &Function) {
  return Function.ProbeVerdict.Outcome != Action::Forbid &&
         !Function.Source.IsMarkedUninstrumented && !Function.WasExcluded &&
         !Function.WasSelected && !Function.IsNaked &&
         !Function.IsInterruptHandler;
}

/// Makes sure that no probe runs while one of \p Callers does. \p Role says
/// what they are, as in "a hook". If \p MayCopy, they get copies of their
/// callees, so that calls from elsewhere are still reported.
static void keepProbesOutOf(ArrayRef<FunctionIndex> Callers, StringRef Role,
                            bool MayCopy, PlannedCallGraph &Graph,
                            ModulePlan &Result) {
  if (Callers.empty())
    return;
  for (FunctionIndex Caller : Callers)
    Result.Functions[Caller].ProbeVerdict = rejection("it is " + Role);
  auto IsAllowed = [&](FunctionIndex Index) {
    // The indices past the module's functions are those of copies.
    return Index < Result.Functions.size() &&
           Result.Functions[Index].ProbeVerdict.isAllowed();
  };
  IndexSet Protected =
      Graph.withCallbacks(IndexSet(Callers.begin(), Callers.end()));
  if (MayCopy && any_of(Graph.withCallees(Protected), IsAllowed))
    Result.Copies.push_back(Graph.copyCallees(Protected));
  for (FunctionIndex Reached : Graph.withCallees(Protected)) {
    if (IsAllowed(Reached))
      Result.Functions[Reached].ProbeVerdict = rejection(Role + " calls it");
    if (Reached < Result.Functions.size())
      Result.Functions[Reached].MayChangeBody = false;
  }
}

/// Applies `min-size` to the functions that Cygnet will not see again. The
/// others are measured after inlining.
static void rejectSmallFunctions(const Mode &ModuleMode,
                                 const ModuleFacts &Facts, ModulePlan &Result) {
  for (auto [Function, Planned] :
       zip_equal(Facts.Functions, Result.Functions)) {
    if (!Planned.ProbeVerdict.isAllowed() || Planned.ProbeVerdict.IsNamed ||
        chooseTiming(ModuleMode, Function) == Timing::AfterInlining)
      continue;
    FunctionSize Size = Function.Size;
    assert(Size.Counters <= Size.Instructions && "counters are instructions");
    if (Planned.ExcludesCounters)
      Size.Instructions -= Size.Counters;
    if (std::optional<Verdict> TooSmall =
            rejectIfSmall(Size, ModuleMode.Flags.Opts.MinSize))
      Planned.ProbeVerdict = std::move(*TooSmall);
  }
}

void decideEligibility(const Mode &ModuleMode, const ModuleFacts &Facts,
                       PlannedCallGraph &Graph, ModulePlan &Result) {
  for (auto [Function, Planned] :
       zip_equal(Facts.Functions, Result.Functions)) {
    StringRef Obstacle = findObstacle(Function, ModuleMode.IsGpu);
    Planned.ProbeVerdict =
        Obstacle.empty() ? Function.ProbeVerdict : rejection(Obstacle);
    Planned.MayChangeBody = mayChangeBody(Function);
    // A region has its function's name, but only the function is the root.
    if (Function.Region)
      Planned.ProbeVerdict.IsRoot = Planned.ProbeVerdict.IsRegion = false;
  }
  for (FunctionIndex Hook : Facts.Hooks)
    Result.Functions[Hook].ProbeVerdict = rejection("it is a hook");

  keepProbesOutOf(Facts.Resolvers, "an ifunc resolver", /*MayCopy=*/true, Graph,
                  Result);
  if (ModuleMode.Output == Product::Profile)
    keepProbesOutOf(Facts.SanitizerSettings, "a sanitizer's source of settings",
                    /*MayCopy=*/true, Graph, Result);
  // The guard stops a hook from being entered again, whatever the hook calls.
  if (callsHooks(ModuleMode.Kind) && ModuleMode.Kind != ProbeKind::GuardedHooks)
    keepProbesOutOf(Facts.Hooks, "a hook", /*MayCopy=*/!ModuleMode.IsGpu, Graph,
                    Result);

  if (ModuleMode.Output == Product::DeviceOff)
    for (Plan &Planned : Result.Functions)
      Planned.ProbeVerdict =
          rejection("this device gets nothing, as under 'device=off'");
  rejectSmallFunctions(ModuleMode, Facts, Result);
}

} // namespace cygnet
