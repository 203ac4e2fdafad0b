//===- Timing.cpp - Before or after inlining ------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "plan/Timing.h"

using namespace llvm;

namespace cygnet {

static Timing chooseHookTiming(const Mode &ModuleMode,
                               const FunctionFacts &Function) {
  // Stubs always go in early, while the optimiser can still remove them.
  if (ModuleMode.WantsEarlyHooks || ModuleMode.Kind == ProbeKind::StubHooks)
    return Timing::BeforeInlining;
  if (ModuleMode.HasLatePass)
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
  return Function.ProbeVerdict.IsNamed || Function.Region ||
                 Function.IsFortranMain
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
