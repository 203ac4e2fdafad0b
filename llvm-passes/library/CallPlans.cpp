//===- CallPlans.cpp - What each library call gets ------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "library/CallPlans.h"
#include "library/Locks.h"
#include "plan/SiteName.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cygnet {

/// Returns the file that a static lock is recorded with. Without debug
/// information, Lock.File is as the command line gave it, and a file in another
/// folder may have the same relative path.
static std::string fileOfLock(const LockName &Lock,
                              const LibraryCallPolicy &Policy) {
  bool IsMainFile =
      !Lock.File.empty() && sys::path::is_relative(Lock.File) &&
      sys::path::filename(Lock.File) == sys::path::filename(Policy.MainFile);
  return IsMainFile ? Policy.MainFile : Lock.File;
}

/// In unoptimised code, a wrapper's frame would show in a debugger's backtrace,
/// and keep the debugger from stepping into the callee.
static bool prefersInlining(const LibraryCallFacts &Facts) {
  return Facts.IsHot || Facts.IsUnoptimized;
}

static Plan planWrapper(Probe Code, const LibraryCallFacts &Facts,
                        bool IsInlined) {
  const LibraryFunction &Callee = *Facts.Callee;
  SiteName Site{Callee.Kind};
  if (!Callee.takesLock()) {
    Site.Symbol = Callee.Symbol;
    Site.Name = Callee.Name == Callee.Symbol ? "" : Callee.Name;
  }
  Code.Site = Site.encode();
  // The linker takes a provisional wrapper back as a whole.
  Code.IsProvisional = false;

  Plan Planned{nullptr, std::move(Code), Timing::AfterInlining};
  Planned.StaysFrameless = false;
  if (Callee.takesLock()) {
    Planned.Form = ProbeForm::Final;
  } else if (!Planned.Code.IsUnderRoots) {
    Planned.Form = Facts.IsUnoptimized ? ProbeForm::Compact : ProbeForm::Final;
    Planned.Restorer = IsInlined ? RowRestorer::CallerAfterException
                                 : RowRestorer::ProbeOrUnwinder;
  }
  return Planned;
}

std::vector<LibraryCallPlan> planLibraryCalls(const LibraryCallPolicy &Policy,
                                              ArrayRef<LibraryCallFacts> Calls,
                                              const Plan *Caller) {
  std::vector<LibraryCallPlan> Plans;
  // An inlined wrapper relies on its caller's probe to restore the row after an
  // exception. Hundreds of them would slow the code generator down many times.
  constexpr ptrdiff_t MostInlined = 32;
  bool MayInline = !Policy.Code.IsProvisional && Caller &&
                   Caller->Code.isPlainPath() &&
                   count_if(Calls, prefersInlining) <= MostInlined;

  for (const LibraryCallFacts &Facts : Calls) {
    const auto &[Call, Callee, Lock, IsHot, IsUnoptimized] = Facts;
    // A function that forwards to a probed copy runs its own body only outside
    // the roots, so its calls need no nodes. But it may release a lock that was
    // taken beneath a root, or wait for one.
    if (Caller && Caller->ForwardsToCopy &&
        (!Callee || Callee->Lock == LockAction::None))
      continue;
    LibraryCallPlan &Planned = Plans.emplace_back();
    Planned.Call = Call;
    Planned.Callee = Callee;
    Planned.IsProvisional = Policy.Code.IsProvisional;
    Planned.InlinesWrapper = MayInline && prefersInlining(Facts);
    if (Lock)
      Planned.LockSite = SiteName{Lock->Kind,     0,
                                  Lock->Line,     Lock->Symbol,
                                  Lock->Variable, fileOfLock(*Lock, Policy)}
                             .encode();
    if (Callee && Callee->Lock != LockAction::Release)
      Planned.OfWrapper =
          planWrapper(Policy.Code, Facts, Planned.InlinesWrapper);
  }
  return Plans;
}

Verdict decideLibraryCall(const LibraryFunction &Callee, Verdict OfRules,
                          function_ref<bool(StringRef)> HasNode) {
  if (any_of(findLocksThatNeedRelease(Callee), HasNode))
    return {Action::Allow, nullptr, "its lock has a node"};
  if (OfRules.Cause)
    return OfRules;
  return Callee.IsKnown
             ? Verdict{Action::Allow, nullptr, "it is on the default list"}
             : Verdict{Action::Skip, nullptr, "no 'call' rule matches"};
}

std::optional<LibraryCallPolicy> planLibraryPolicy(const Mode &ModuleMode,
                                                   const ModuleFacts &Facts,
                                                   const ModulePlan &Planned,
                                                   CallRules Rules) {
  if (!ModuleMode.HasLibraryCalls ||
      none_of(Planned.Functions, std::mem_fn(&Plan::isSelected)))
    return std::nullopt;
  Probe Code{ProbeKind::Path};
  Code.IsUnderRoots = Facts.HasRoots;
  Code.IsProvisional = ModuleMode.mayBeProvisional();
  return LibraryCallPolicy{Code, std::move(Rules), Facts.RecordedMainFile};
}

} // namespace cygnet
