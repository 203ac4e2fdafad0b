//===- LockPlans.cpp - Decisions about locks ------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "library/KnownFunctions.h"
#include "library/Locks.h"
#include "plan/Reachability.h"
#include "selection/Names.h"

using namespace llvm;

namespace cygnet {

SmallVector<std::string>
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

} // namespace cygnet
