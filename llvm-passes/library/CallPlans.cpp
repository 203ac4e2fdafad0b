//===- CallPlans.cpp - What each library call gets ------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "library/CallPlans.h"
#include "library/KnownFunctions.h"
#include "library/Locks.h"
#include "plan/Reachability.h"
#include "plan/SiteName.h"
#include "selection/Names.h"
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
  if (Callee.HasAllocSize)
    Site.Flags = format::SiteAllocates;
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
    // taken beneath a root, or wait for one. The like holds of memory and
    // of MPI's requests.
    if (Caller && Caller->ForwardsToCopy &&
        (!Callee ||
         (Callee->Lock == LockAction::None && !Callee->isIntercepted() &&
          Callee->Mapping == MappingAction::None)))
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
    if (Callee && Callee->Lock != LockAction::Release &&
        !Callee->isIntercepted())
      Planned.OfWrapper =
          planWrapper(Policy.Code, Facts, Planned.InlinesWrapper);
  }
  return Plans;
}

/// Some locks do not record their owner, so while other threads keep one busy,
/// the runtime cannot tell that it was released. Their releases must be wrapped
/// whenever their taking is. If \p Release releases such a lock, this returns
/// the symbols of the functions that take it.
static SmallVector<std::string>
findLocksThatNeedRelease(const LibraryFunction &Release) {
  SmallVector<std::string> Locks;
  StringRef Symbol = Release.Symbol;
  if (Release.Kind != format::SiteKind::ReadWriteLock && !Release.IsLibcxxLock)
    return Locks;
  if (Symbol == "pthread_rwlock_unlock")
    for (StringRef Way : {"", "try", "timed", "clock"})
      for (StringRef Access : {"rdlock", "wrlock"})
        Locks.push_back(("pthread_rwlock_" + Way + Access).str());
  else if (Symbol.consume_back("6unlockEv"))
    for (StringRef Method : {"4lockEv", "8try_lockEv"})
      Locks.push_back((Symbol + Method).str());
  else if (Symbol.consume_back("13unlock_sharedEv"))
    for (StringRef Method : {"11lock_sharedEv", "15try_lock_sharedEv"})
      Locks.push_back((Symbol + Method).str());
  return Locks;
}

/// If \p Symbol is one of libc++'s locks with a deadline, returns the symbol of
/// the same lock without one.
static std::string findUntimedLock(StringRef Symbol) {
  if (!Symbol.consume_front(LibcxxPrefix))
    return "";
  for (StringRef Class :
       {"11timed_mutex", "21recursive_timed_mutex", "18shared_timed_mutex"}) {
    if (!Symbol.consume_front(Class))
      continue;
    if (Symbol.starts_with("14try_lock_until"))
      return (LibcxxPrefix + Class + "4lockEv").str();
    if (Symbol.starts_with("21try_lock_shared_until"))
      return (LibcxxPrefix + Class + "11lock_sharedEv").str();
  }
  return "";
}

TimedLocks planTimedLocks(const ModuleFacts &Facts) {
  TimedLocks Result;
  IndexSet Copied;
  for (auto [Index, Function] : enumerate(Facts.Functions)) {
    const auto &Symbols = Function.Source.Id.Symbols;
    std::string Untimed =
        Symbols.empty() ? "" : findUntimedLock(Symbols.back());
    if (!Untimed.empty() && Function.Calls.CanCopy && !Function.WasSelected &&
        !Function.WasExcluded) {
      Copied.insert(Index);
      Result.CountedAs.push_back(std::move(Untimed));
    }
  }
  if (Copied.empty())
    return Result;
  // A clock of the program's own keeps its probe, as any callback does.
  Copied = PlannedCallGraph(Facts).withCallees(
      std::move(Copied), [&](FunctionIndex Index) {
        const FunctionFacts &Callee = Facts.Functions[Index];
        std::string Name = qualifiedName(Callee.Source.Id.Symbols.front());
        return Callee.Calls.CanCopy && StringRef(Name).starts_with("std::");
      });
  Result.Copies.Originals.assign(Copied.begin(), Copied.end());
  return Result;
}

Verdict decideLibraryCall(const LibraryFunction &Callee, Verdict OfRules,
                          function_ref<bool(StringRef)> HasNode) {
  if (any_of(findLocksThatNeedRelease(Callee), HasNode))
    return {Action::Allow, nullptr, "its lock has a node"};
  if (OfRules.Cause)
    return OfRules;
  if (Callee.IsKnown)
    return {Action::Allow, nullptr, "it is on the default list"};
  return Callee.IsInSystemHeader
             ? Verdict{Action::Allow, nullptr, "a system header declares it"}
             : Verdict{Action::Skip, nullptr,
                       "it has no node by default, and no 'call' rule matches"};
}

SkippedFunctions planSkippedFunctions(const Mode &ModuleMode,
                                      const ModulePlan &Planned,
                                      ArrayRef<StringRef> MpiSymbols,
                                      function_ref<bool(StringRef)> HasNode) {
  SkippedFunctions Skipped;
  if (ModuleMode.Output != Product::Profile || !ModuleMode.IsFreshHostModule ||
      none_of(Planned.Functions, std::mem_fn(&Plan::isSelected)))
    return Skipped;
  auto IsSkipped = [&](StringRef Symbol) {
    return !ModuleMode.HasLibraryCalls || !HasNode(Symbol);
  };
  for (auto [Index, Listed] : enumerate(layout::Allocators))
    if (IsSkipped(Listed.isOperator() ? Listed.Symbol : Listed.Name))
      Skipped.Allocators |= layout::AllocatorSet{1} << Index;
  // No MPI has this function, so only a rule for all of them matches it.
  Skipped.HasAllMpi = IsSkipped("MPI_Xyz");
  if (!Skipped.HasAllMpi)
    copy_if(MpiSymbols, std::back_inserter(Skipped.OfMpi), IsSkipped);
  return Skipped;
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
