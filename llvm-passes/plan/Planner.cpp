//===- Planner.cpp - From facts to plans ----------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "plan/Planner.h"
#include "plan/Eligibility.h"
#include "plan/Mode.h"
#include "plan/Reachability.h"
#include "plan/SiteName.h"
#include "selection/Names.h"
#include "selection/Quote.h"
#include "llvm/ADT/DenseSet.h"

using namespace llvm;

namespace cygnet {

using format::SiteKind;

static bool selectsAnything(const ModulePlan &Result) {
  return any_of(Result.Functions, std::mem_fn(&Plan::isSelected));
}

static void planCounters(const ModuleFacts &Facts, ModulePlan &Result) {
  for (auto [Function, Planned] :
       zip_equal(Facts.Functions, Result.Functions)) {
    Planned.CounterVerdict =
        Function.IsNaked ? Verdict{Action::Forbid, nullptr, "it is naked"}
                         : Function.CounterVerdict;
    Planned.ExcludesCounters = !Planned.CounterVerdict.isAllowed();
    if (!Planned.ExcludesCounters && Function.HasNoProfileAttribute)
      Planned.CounterVerdict = {
          Action::Forbid, nullptr,
          "it is marked 'no_profile_instrument_function'"};
  }
  for (const UnemittedFunction &Function : Facts.Unemitted)
    if (!Function.CounterVerdict.isAllowed())
      Result.DroppedCoverage.push_back(Function.PGOName);
}

static void planExclusions(const ModuleFacts &Facts, ModulePlan &Result) {
  for (auto [Function, Planned] : zip_equal(Facts.Functions, Result.Functions))
    if (!Function.WasSelected && (!Function.ProbeVerdict.isAllowed() ||
                                  !Function.Source.NeverBecause.empty()))
      Planned.Mark = DecisionMark::Excluded;
}

static SiteName nameSite(const FunctionFacts &Function, Timing When,
                         bool IsRoot) {
  const Identity &Id = Function.Source.Id;
  assert(!Id.Symbols.empty() && "a function has a symbol");
  SiteName Site;
  Site.Kind = Function.Region.value_or(SiteKind::Function);
  Site.Flags =
      (When == Timing::BeforeInlining ? format::SiteBeforeInlining : 0) |
      (IsRoot ? format::SiteRoot : 0);
  Site.Line = Id.Line;
  Site.Symbol = baseSymbol(Id.Symbols.front());
  if (Id.IsFortran)
    Site.Name = Id.SourceName;
  Site.File = Function.RecordedFile;
  if (Function.EarlierRegions)
    Site.Detail = "#" + std::to_string(Function.EarlierRegions + 1);
  return Site;
}

/// Returns whether a hook before inlining may be given the function's address.
/// Taking it makes the compiler keep a copy that stands alone.
static bool mayTakeAddress(const FunctionFacts &Function, bool IsGpu) {
  // OpenMPOpt rewrites a kernel only if it knows all uses of its regions.
  if (IsGpu && (Function.Region || Function.IsGpuKernel))
    return false;
  if (Function.IsAvailableExternally)
    return false;
  if (!Function.IsDiscardable || Function.Region || Function.IsAddressTaken)
    return true;
  return !Function.IsAlwaysInline && !Function.IsInlineOnly;
}

/// Returns whether one GPU thread may run \p Function for its whole team.
static bool mayRunSequentially(const FunctionFacts &Function,
                               const ModuleFacts &Facts) {
  if (!Function.Region)
    return Facts.IsOpenMPDevice;
  return Facts.HasSequentialKernel && *Function.Region != SiteKind::Parallel;
}

/// Chooses the probe of a function that is eligible for one.
static void planProbe(const Mode &ModuleMode, const ModuleFacts &Facts,
                      const FunctionFacts &Function, Plan &Planned) {
  Probe &Code = Planned.Code;
  Code.Kind = ModuleMode.Kind;
  assert(Code.Kind != ProbeKind::None && "this mode selects no function");
  Planned.When = chooseTiming(ModuleMode, Function);
  if (Planned.When == Timing::AfterInlining && !Planned.ProbeVerdict.IsNamed)
    Code.MinSize = ModuleMode.Flags.Opts.MinSize;

  if (callsHooks(Code.Kind)) {
    Planned.UsesStandIn = Planned.When == Timing::BeforeInlining &&
                          Code.Kind != ProbeKind::StubHooks &&
                          !mayTakeAddress(Function, ModuleMode.IsGpu);
    // A symbol cannot be referred to both weakly and strongly.
    Planned.PrefersLinkedCopy =
        Planned.UsesStandIn && Function.IsAvailableExternally &&
        Function.Source.IsInstantiatedElsewhere && !Function.IsAlwaysInline &&
        !Function.IsAddressTaken && !ModuleMode.IsGpu;
    return;
  }
  if (Code.Kind == ProbeKind::DeviceCounter) {
    Planned.MustStaySequential =
        ModuleMode.IsGpu && mayRunSequentially(Function, Facts);
  } else if (Function.MayRunForRequest) {
    Code.Kind = ProbeKind::Coroutine;
  } else if (Planned.ProbeVerdict.IsRoot || Planned.ProbeVerdict.IsRegion) {
    Code.Kind = ProbeKind::Root;
  } else {
    bool IsEarly = Planned.When == Timing::BeforeInlining;
    Code.IsUnderRoots = Facts.HasRoots;
    Code.IsProvisional = ModuleMode.mayBeProvisional() && !IsEarly;
    Planned.IsOutlined = IsEarly && !Function.Region;
  }
  bool IsTimed =
      Code.Kind == ProbeKind::Root || Code.Kind == ProbeKind::Coroutine;
  SiteName Site =
      nameSite(Function, Planned.When, IsTimed && Planned.ProbeVerdict.IsRoot);
  if (IsTimed && Planned.ProbeVerdict.IsRegion)
    Site.Kind =
        Function.MayRunForRequest ? SiteKind::Request : SiteKind::Region;
  // The linker may take an inline function from a file with other flags.
  if (!Function.IsDiscardable && ModuleMode.Output == Product::Profile)
    Site.Build = ModuleMode.Flags.Build;
  Code.Site = Site.encode();
}

/// Finds the functions that may compile or link only if they are inlined. An
/// early probe must not make them too costly to inline, nor their callees.
static void planInlining(const ModuleFacts &Facts,
                         const PlannedCallGraph &Graph, ModulePlan &Result) {
  IndexSet AtRisk;
  for (auto [Index, Function] : enumerate(Facts.Functions))
    if (Function.IsInlineOnly ||
        (Function.IsAvailableExternally &&
         (Function.WasSelected || Result.Functions[Index].isSelected())))
      AtRisk.insert(Index);
  for (FunctionIndex Index : Graph.withCallees(std::move(AtRisk))) {
    // The indices past the module's functions are those of copies.
    if (Index >= Result.Functions.size())
      continue;
    Plan &Planned = Result.Functions[Index];
    // Stubs vanish before the inliner counts them.
    Planned.MustStayInlinable = Planned.isSelected() &&
                                Planned.When == Timing::BeforeInlining &&
                                Planned.Code.Kind != ProbeKind::StubHooks &&
                                Planned.Code.Kind != ProbeKind::DeviceCounter;
  }
}

static void warnOfDeviceHooks(const Mode &ModuleMode, const ModuleFacts &Facts,
                              ModulePlan &Result) {
  for (const FunctionFacts &Function : Facts.Functions)
    if (!Function.MangledHook.empty())
      Result.Warnings.push_back(
          {Function.F, quote(Function.MangledHook) +
                           " has a C++ symbol, so it is not called as a device "
                           "hook; declare it extern \"C\", and not static"});
  if (ModuleMode.Kind != ProbeKind::LocalHooks)
    return;
  for (FunctionIndex Index : Facts.Hooks) {
    const FunctionFacts &Hook = Facts.Functions[Index];
    if (Hook.IsWorkingHook && !Hook.IsDiscardable) {
      Result.Warnings.push_back(
          {Hook.F,
           "only this file calls this device hook, and others call empty "
           "stubs; compile all with -fplugin-arg-cygnet-device=hooks to "
           "have it called everywhere"});
      return;
    }
  }
}

static void planHookSupport(const Mode &ModuleMode, const ModuleFacts &Facts,
                            ModulePlan &Result) {
  warnOfDeviceHooks(ModuleMode, Facts, Result);
  for (const PureDeclaration &Declared : Facts.PureDeclarations)
    if (Declared.ProbeVerdict.isAllowed())
      Result.ImpureDeclarations.push_back(Declared.F);
  if (!selectsAnything(Result))
    return;

  Timing UsualTiming = chooseTiming(ModuleMode, FunctionFacts());
  if (UsualTiming != Timing::BeforeInlining)
    for (FunctionIndex Hook : Facts.Hooks)
      Result.RetainedHooks.push_back(Facts.Functions[Hook].F);

  Mode WithLatePass = ModuleMode;
  WithLatePass.Flags.HasLatePass = true;
  if (UsualTiming != chooseTiming(WithLatePass, FunctionFacts()))
    Result.Warnings.push_back(
        {nullptr,
         std::string("this compile inlines in a later step, so ") +
             (UsualTiming == Timing::ByCodeGenerator
                  ? "Clang inserts the hooks, without Cygnet's guarantees"
                  : "the hooks go in before inlining") +
             "; add -fpass-plugin with the same library as -fplugin"});
}

static void planProfileSupport(const Mode &ModuleMode, const ModuleFacts &Facts,
                               ModulePlan &Result) {
  if (ModuleMode.Flags.HasEmulatedTLS)
    Result.Slots = SlotAccess::AskingRuntime;
  else if (ModuleMode.Flags.Opts.IsForExecutable)
    Result.Slots = SlotAccess::LocalExec;
  Result.AnnouncesRoots = Facts.HasRoots;
  Result.TracksControlFlow = true;
  for (const ConstructFacts &Construct : Facts.Constructs) {
    const Plan &Owner = Result.Functions[Construct.Owner];
    // A region is named by the site of its own probe, so that both share a
    // node.
    SiteName Site =
        nameSite(Facts.Functions[Construct.Owner], Timing::BeforeInlining,
                 Construct.StartsRegion && Owner.ProbeVerdict.IsRoot);
    if (!Construct.StartsRegion) {
      Site.Kind = Construct.Kind;
      Site.Line = Construct.Line.value_or(Site.Line);
      Site.Detail = Construct.Detail;
    } else if (Construct.Kind != SiteKind::Target && !Owner.isSelected()) {
      continue;
    }
    Result.Constructs.push_back({Construct.Call, Site.encode()});
  }
}

static void planKernels(const ModuleFacts &Facts, ModulePlan &Result) {
  std::vector<KernelName> Kernels;
  bool HasNodes = selectsAnything(Result);
  for (const FunctionFacts &Function : Facts.Functions) {
    if (!Function.IsKernelStub)
      continue;
    Kernels.push_back({Function.F});
    if (!Function.ProbeVerdict.isAllowed() ||
        Function.Source.IsMarkedUninstrumented)
      continue;
    SiteName Site = nameSite(Function, Timing::AfterInlining, /*IsRoot=*/false);
    Site.Kind = SiteKind::Kernel;
    Site.Name = qualifiedName(Site.Symbol);
    if (size_t Mark = Site.Name.find(KernelStubMark); Mark != std::string::npos)
      Site.Name.erase(Mark, KernelStubMark.size());
    Kernels.back().Site = Site.encode();
    HasNodes = true;
  }
  if (HasNodes)
    Result.Kernels = std::move(Kernels);
}

static void planSelectedFunctions(const Mode &ModuleMode,
                                  const ModuleFacts &Facts,
                                  ModulePlan &Result) {
  PlannedCallGraph Graph(Facts);
  decideEligibility(ModuleMode, Facts, Graph, Result);
  for (auto [Function, Planned] :
       zip_equal(Facts.Functions, Result.Functions)) {
    if (Planned.ProbeVerdict.isAllowed())
      planProbe(ModuleMode, Facts, Function, Planned);
    if (!Function.WasSelected)
      Planned.Mark = Planned.isSelected() ? DecisionMark::Selected
                                          : DecisionMark::Excluded;
  }
  planInlining(Facts, Graph, Result);

  if (ModuleMode.Output == Product::Hooks)
    planHookSupport(ModuleMode, Facts, Result);
  if (ModuleMode.Output == Product::Profile && ModuleMode.Flags.Opts.CountsWork)
    Result.Work = {ProbeKind::Path, /*MinSize=*/0, /*Site=*/"", Facts.HasRoots,
                   ModuleMode.mayBeProvisional()};
  if (ModuleMode.Output == Product::Profile &&
      (selectsAnything(Result) || Result.Work))
    planProfileSupport(ModuleMode, Facts, Result);
  if (ModuleMode.Output == Product::DeviceCounts && selectsAnything(Result) &&
      !Facts.HasDeviceAnchor)
    Result.Warnings.push_back(
        {nullptr, "the host cannot read this file's device counts; they need "
                  "Clang's -fplugin, and do not work with 'requires "
                  "unified_shared_memory'"});
}

ModulePlan planModule(const Mode &ModuleMode, const ModuleFacts &Facts) {
  ModulePlan Result;
  Result.Functions.reserve(Facts.Functions.size());
  for (const FunctionFacts &Function : Facts.Functions)
    Result.Functions.push_back({Function.F});

  if (ModuleMode.Flags.CounterSection)
    planCounters(Facts, Result);
  if (ModuleMode.Output == Product::Exclusions)
    planExclusions(Facts, Result);
  else if (ModuleMode.Output != Product::Nothing)
    planSelectedFunctions(ModuleMode, Facts, Result);

  if (ModuleMode.IsFreshHostModule) {
    Result.AnnouncedDevice = ModuleMode.CountedDevice;
    if (ModuleMode.Output == Product::Profile)
      planKernels(Facts, Result);
    // Any profiled file may launch a kernel of a file that counts, or reset its
    // device.
    Result.TracksDeviceCalls = ModuleMode.CountedDevice || Result.Kernels;
  }
  return Result;
}

/// A compact probe adds about ten instructions to a call, which is little for a
/// function that is seldom called or always runs for long. Without
/// optimisation, an inline probe would also need a slow atomic instruction.
static ProbeForm chooseFinalForm(const OptimizedFacts &Facts) {
  constexpr unsigned LongRun = 100;
  return Facts.IsCold || Facts.IsUnoptimized || Facts.ShortestRun >= LongRun
             ? ProbeForm::Compact
             : ProbeForm::Final;
}

Plan planAfterInlining(llvm::Function *F, Probe Deferred,
                       const OptimizedFacts &Facts) {
  Plan Planned{F};
  Planned.When = Timing::AfterInlining;
  // The calls that were not inlined go to another file's copy, with its probe.
  if (Facts.IsAvailableExternally)
    return Planned;
  if (std::optional<Verdict> TooSmall =
          rejectIfSmall(Facts.Size, Deferred.MinSize)) {
    Planned.ProbeVerdict = std::move(*TooSmall);
    return Planned;
  }
  Planned.Code = std::move(Deferred);
  Planned.UsesStandIn = Facts.IsGpuKernel;
  const Probe &Code = Planned.Code;
  Planned.ForwardsToCopy = Code.IsUnderRoots && Facts.CanForwardToCopy;
  // Under roots a probe starts with a branch, which must not come before the
  // prologue's end if a debugger is to show the arguments. So at -O0 the probe
  // is outlined.
  Planned.IsOutlined =
      Code.IsUnderRoots && !Code.IsProvisional && Facts.IsUnoptimized;
  if (Code.isPlainPath() || Planned.ForwardsToCopy) {
    Planned.Form = chooseFinalForm(Facts);
    // A sample in a quiet block finds its function by the mark. Each border
    // needs code.
    constexpr unsigned MostBorders = 4;
    if (Planned.Form == ProbeForm::Final && !Code.IsUnderRoots &&
        !Facts.CountsWork && Facts.CanBeMarked &&
        Facts.Quiet.Borders <= MostBorders)
      Planned.QuietBlocks = Facts.Quiet.Blocks;
    Planned.StaysFrameless =
        !Planned.QuietBlocks.empty() ||
        (!Facts.NeedsFrame && Planned.Form != ProbeForm::Compact);
    Planned.PrefetchesRows = Facts.Dispatches;
    Planned.ForbidsNewTailCalls = Facts.ReturnsSoftArithmetic;
    // The runtime can skip a landing pad only if it finds the function's site,
    // in the layout::FunctionMark before the function.
    if (!Facts.HasLandingPad && Facts.CanBeMarked)
      Planned.Restorer = Facts.MayPassExceptions ? RowRestorer::Unwinder
                                                 : RowRestorer::ProbeOrUnwinder;
  }
  return Planned;
}

void planUnwinding(MutableArrayRef<Plan> Plans,
                   ArrayRef<OptimizedFacts> Facts) {
  DenseSet<const llvm::Function *> Probed;
  for (const Plan &Planned : Plans)
    if (Planned.Code.isPlainPath())
      Probed.insert(Planned.F);
  auto IsProbed = [&](const llvm::Function *F) { return Probed.contains(F); };
  for (auto [Planned, Function] : zip_equal(Plans, Facts))
    if (IsProbed(Planned.F) && Function.AllCallers &&
        all_of(*Function.AllCallers, IsProbed))
      Planned.Restorer = RowRestorer::CallerAfterException;
}

/// A generated function may have thousands of calls of helpers, whose expansion
/// would slow the code generator down many times over. In an unoptimised
/// function, LLVM 22 ends the prologue at the first branch, and a debugger
/// would stop there, before the arguments are in the frame.
bool shouldExpandHelpers(size_t Calls, bool IsUnoptimized) {
  constexpr size_t MostExpandedCalls = 300;
  return Calls <= MostExpandedCalls && !IsUnoptimized;
}

} // namespace cygnet
