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

/// A call in a loop is best inlined. A jumping wrapper will not do: its caller
/// restores the row that it read before the probe's slow path ran, and so would
/// take the slow path in each iteration. In unoptimised code, a wrapper's frame
/// would show in a debugger's backtrace, and keep the debugger from stepping
/// into the callee.
static bool prefersInlining(const LibraryCallFacts &Facts) {
  return Facts.Heat == CallHeat::Hot || Facts.IsUnoptimized;
}

/// \p Rivals is the number of calls that share the limit on inlining.
static WrapperForm chooseForm(const LibraryCallFacts &Facts, const Plan *Caller,
                              size_t Rivals) {
  // Hundreds of inlined wrappers would slow the code generator down many times.
  constexpr size_t MostInlined = 32;
  // The quicker forms rely on the caller's own probe to restore the row after
  // an exception.
  if (!Caller || !Caller->Code.isPlainPath())
    return WrapperForm::Returning;
  if (prefersInlining(Facts))
    return Rivals <= MostInlined ? WrapperForm::Inlined
                                 : WrapperForm::Returning;
  // Only an allocator's wrapper can jump, since that of a lock or a message has
  // more to do after its call.
  return Facts.Heat == CallHeat::Warm && Facts.Callee->IsAllocator
             ? WrapperForm::Jumping
             : WrapperForm::Returning;
}

static Plan planWrapper(Probe Code, const LibraryCallFacts &Facts,
                        WrapperForm Form) {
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
  Planned.StaysFrameless = Form == WrapperForm::Jumping;
  if (Callee.takesLock()) {
    Planned.Form = ProbeForm::Final;
  } else if (!Planned.Code.IsUnderRoots) {
    Planned.Form = Facts.IsUnoptimized ? ProbeForm::Compact : ProbeForm::Final;
    Planned.Restorer = Form == WrapperForm::Jumping ? RowRestorer::Caller
                       : Form == WrapperForm::Inlined
                           ? RowRestorer::CallerAfterException
                           : RowRestorer::ProbeOrUnwinder;
  }
  return Planned;
}

std::vector<LibraryCallPlan> planLibraryCalls(const LibraryCallPolicy &Policy,
                                              ArrayRef<LibraryCallFacts> Calls,
                                              const Plan *Caller) {
  std::vector<LibraryCallPlan> Plans;
  // MPI messages have their own limit on inlining, so that they never use up
  // that of the allocators.
  size_t Messages = 0, OtherCalls = 0;
  for (const LibraryCallFacts &Facts : Calls)
    if (prefersInlining(Facts))
      ++(Facts.Callee->IsMessage ? Messages : OtherCalls);
  for (const LibraryCallFacts &Facts : Calls) {
    const auto &[Call, Callee, Lock, Heat, IsUnoptimized] = Facts;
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
    if (!Policy.Code.IsProvisional)
      Planned.Form = chooseForm(
          Facts, Caller, Callee && Callee->IsMessage ? Messages : OtherCalls);
    if (Lock)
      Planned.LockSite = SiteName{Lock->Kind,     0,
                                  Lock->Line,     Lock->Symbol,
                                  Lock->Variable, fileOfLock(*Lock, Policy)}
                             .encode();
    if (Callee && Callee->Lock != LockAction::Release)
      Planned.OfWrapper = planWrapper(Policy.Code, Facts, Planned.Form);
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
