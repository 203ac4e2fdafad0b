//===- Mode.cpp - What one module's functions get, and when ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "plan/Mode.h"

using namespace llvm;

namespace cygnet {

static Product chooseProduct(const CompileFlags &Flags,
                             const TargetFacts &Target) {
  bool WantsHooks = Flags.Hooks != HookFlag::None;
  if (!Target.IsOffloadDevice) {
    if (Flags.Opts.Profile)
      return Product::Profile;
    return WantsHooks ? Product::Hooks : Product::Nothing;
  }
  DeviceMode Device = Flags.Opts.deviceMode();
  if (Device == DeviceMode::Count)
    return Product::DeviceCounts;
  if (!WantsHooks)
    return Product::Nothing;
  bool CanLinkHooks = !Target.IsGpu || Target.HasGpuRuntime;
  return Device == DeviceMode::Off || !CanLinkHooks ? Product::DeviceOff
                                                    : Product::Hooks;
}

static ProbeKind chooseHookKind(const CompileFlags &Flags,
                                const TargetFacts &Target) {
  if (Flags.Hooks == HookFlag::Bare)
    return ProbeKind::BareHook;
  if (!Target.IsGpu)
    return Flags.Opts.Guard ? ProbeKind::GuardedHooks : ProbeKind::Hooks;
  if (Flags.Opts.deviceMode() == DeviceMode::Hooks)
    return ProbeKind::ReplaceableHooks;
  return Target.DefinesWorkingHook ? ProbeKind::LocalHooks
                                   : ProbeKind::StubHooks;
}

static Error checkSupport(Product Output, const CompileFlags &Flags,
                          const TargetFacts &Target) {
  if (Output == Product::Profile && !Target.CanProfile)
    return createStringError("'profile' needs a 64-bit Linux target");
  if (Output == Product::Profile && !Flags.HasLatePass)
    return createStringError(
        "'profile' works after inlining, which this compile does in a later "
        "step; add -fpass-plugin with the same library as -fplugin");
  if (Output == Product::Hooks && Flags.Opts.Guard && !Target.IsGpu &&
      !Target.CanGuard)
    return createStringError("'guard' needs a 64-bit Linux target");
  if (Output == Product::DeviceCounts && Target.IsGpu && !Target.HasGpuRuntime)
    return createStringError("'device=count' needs an NVPTX or AMDGPU device");
  return Error::success();
}

Expected<Mode> chooseMode(const CompileFlags &Flags,
                          const TargetFacts &Target) {
  assert((!Target.IsGpu || Target.IsOffloadDevice) && "a GPU is a device");
  Mode Result;
  Result.Flags = Flags;
  Result.Output = chooseProduct(Flags, Target);
  if (Error Failure = checkSupport(Result.Output, Flags, Target))
    return Failure;
  if (Result.Output == Product::Hooks)
    Result.Kind = chooseHookKind(Flags, Target);
  else if (Result.Output == Product::Profile)
    Result.Kind = ProbeKind::Path;
  else if (Result.Output == Product::DeviceCounts)
    Result.Kind = ProbeKind::DeviceCounter;
  Result.IsGpu = Target.IsGpu;
  Result.HasLibraryCalls =
      Result.Output == Product::Profile && Flags.Opts.HasLibraryCalls;
  Result.IsFreshHostModule = !Target.IsOffloadDevice && !Target.IsInstrumented;
  if (Flags.Opts.deviceMode() == DeviceMode::Count)
    Result.CountedDevice = Flags.DeviceApi;
  return Result;
}

Mode exclusionsMode() {
  Mode Result;
  Result.Output = Product::Exclusions;
  Result.Flags.CounterSection = Section::LLVM;
  return Result;
}

NeededFacts Mode::neededFacts() const {
  NeededFacts Needed;
  Needed.CounterSection = Flags.CounterSection;
  Needed.ProbeVerdicts = Output != Product::Nothing;
  Needed.Sizes = Flags.Opts.MinSize != 0;
  Needed.RecordedFiles =
      Output == Product::Profile || Output == Product::DeviceCounts;
  Needed.PureDeclarations = Output == Product::Hooks && !IsGpu;
  Needed.Constructs = Output == Product::Profile;
  return Needed;
}

static Timing chooseHookTiming(const Mode &ModuleMode,
                               const FunctionFacts &Function) {
  // Stubs always go in early, while the optimiser can still remove them.
  if (ModuleMode.Flags.Hooks == HookFlag::BeforeInlining ||
      ModuleMode.Kind == ProbeKind::StubHooks)
    return Timing::BeforeInlining;
  if (ModuleMode.Flags.HasLatePass)
    return Timing::AfterInlining;
  // The code generator can link in neither the guard nor a GPU's stubs, and it
  // inserts only one call at an entry.
  if (ModuleMode.Kind == ProbeKind::GuardedHooks || ModuleMode.IsGpu ||
      Function.HasMcount)
    return Timing::BeforeInlining;
  return Timing::ByCodeGenerator;
}

Timing chooseTiming(const Mode &ModuleMode, const FunctionFacts &Function) {
  if (ModuleMode.Output == Product::Hooks)
    return chooseHookTiming(ModuleMode, Function);
  if (ModuleMode.Output != Product::Profile)
    return Timing::BeforeInlining;
  // Roots, functions that a rule names, and OpenMP regions must not be lost to
  // inlining. Fortran's main program would vanish into a `main` with no probe.
  // A coroutine is whole only until it is split, which comes with inlining.
  return Function.ProbeVerdict.IsNamed || Function.Region ||
                 Function.IsFortranMain || Function.MayRunForRequest
             ? Timing::BeforeInlining
             : Timing::AfterInlining;
}

bool willBeProbedEarly(const CompileFlags &Flags, const Verdict &Answer) {
  Expected<Mode> HostMode = chooseMode(Flags, TargetFacts());
  // Planning reports the error, once there is a module.
  if (errorToBool(HostMode.takeError()))
    return false;
  FunctionFacts Function;
  Function.ProbeVerdict = Answer;
  return HostMode->Kind != ProbeKind::None && Answer.isAllowed() &&
         chooseTiming(*HostMode, Function) == Timing::BeforeInlining;
}

} // namespace cygnet
