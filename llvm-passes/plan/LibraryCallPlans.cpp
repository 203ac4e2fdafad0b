//===- LibraryCallPlans.cpp - What each library call gets -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "plan/LibraryCallPlans.h"
#include "plan/Reachability.h"
#include "plan/SiteName.h"
#include "selection/Names.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cygnet {

/// Without debug information, a static lock has its file as the command line
/// gave it, and files in other folders may have been given just so.
static std::string fileOfLock(const LockName &Lock,
                              const LibraryCallPolicy &Policy) {
  bool IsMainFile =
      !Lock.File.empty() && sys::path::is_relative(Lock.File) &&
      sys::path::filename(Lock.File) == sys::path::filename(Policy.MainFile);
  return IsMainFile ? Policy.MainFile : Lock.File;
}

static WrapperForm chooseForm(const LibraryFunction *Callee, CallHeat Heat,
                              const Plan *Caller, size_t HotCalls) {
  // Hundreds of inlined wrappers would slow the code generator down many times.
  constexpr size_t MostInlined = 32;
  // After an exception, the caller's own probe must put the path right.
  if (Heat == CallHeat::Cold || !Caller || Caller->Code.Kind != ProbeKind::Path)
    return WrapperForm::Returning;
  // A loop needs a wrapper that restores the row by itself. The caller of a
  // jumping one restores the row from before a miss, and would miss each round.
  if (Heat == CallHeat::Hot)
    return HotCalls <= MostInlined ? WrapperForm::Inlined
                                   : WrapperForm::Returning;
  // The wrapper of a lock or a message has more to do after its call.
  return Callee->IsAllocator ? WrapperForm::Jumping : WrapperForm::Returning;
}

std::vector<LibraryCallPlan> planLibraryCalls(const LibraryCallPolicy &Policy,
                                              ArrayRef<LibraryCallFacts> Calls,
                                              const Plan *Caller) {
  std::vector<LibraryCallPlan> Plans;
  // Messages are counted apart, so that they never slow the allocators down.
  size_t HotMessages = 0, OtherHotCalls = 0;
  for (const LibraryCallFacts &Facts : Calls)
    if (Facts.Heat == CallHeat::Hot)
      ++(Facts.Callee->IsMessage ? HotMessages : OtherHotCalls);
  for (const auto &[Call, Callee, Lock, Heat, MayBeInLibrary] : Calls) {
    // Such a caller only runs while its thread collects nothing. But it may
    // release a lock that was taken beneath a root, or wait for one.
    if (Caller && Caller->ForwardsToCopy &&
        (!Callee || Callee->Lock == LockAction::None))
      continue;
    LibraryCallPlan &Planned = Plans.emplace_back();
    Planned.Call = Call;
    Planned.Callee = Callee;
    Planned.IsProvisional = Policy.IsProvisional;
    if (!Policy.IsProvisional)
      Planned.Form =
          chooseForm(Callee, Heat, Caller,
                     Callee && Callee->IsMessage ? HotMessages : OtherHotCalls);
    // A shared library must still load if it never calls a function that is
    // absent. A message was measured to gain nothing.
    Planned.BypassesPlt = Planned.Form != WrapperForm::Returning &&
                          !MayBeInLibrary && !Callee->IsMessage;
    if (Lock)
      Planned.LockSite = SiteName{Lock->Kind,     0,
                                  Lock->Line,     Lock->Symbol,
                                  Lock->Variable, fileOfLock(*Lock, Policy)}
                             .encode();
    if (!Callee || Callee->Lock == LockAction::Release)
      continue;
    SiteName Site{Callee->Kind};
    if (!Callee->takesLock()) {
      Site.Symbol = Callee->Symbol;
      Site.Name = Callee->Name == Callee->Symbol ? "" : Callee->Name;
    }
    Planned.Code = {Policy.Kind, 0, Site.encode()};
  }
  return Plans;
}

void planTimedLocks(const ModuleFacts &Facts, ModulePlan &Result) {
  PrivateCopies Copies;
  IndexSet Copied;
  for (auto [Index, Function] : enumerate(Facts.Functions))
    if (!Function.UntimedLock.empty() && Function.Calls.CanCopy &&
        !Function.WasSelected && !Function.WasExcluded) {
      Copied.insert(Index);
      Copies.CountedAs.push_back(Function.UntimedLock);
    }
  if (Copied.empty())
    return;
  // A clock of the program's own keeps its probe, as any callback does.
  Copied = PlannedCallGraph(Facts).withCallees(
      std::move(Copied), [&](FunctionIndex Index) {
        const FunctionFacts &Callee = Facts.Functions[Index];
        std::string Name = qualifiedName(Callee.Source.Id.Symbols.front());
        return Callee.Calls.CanCopy && StringRef(Name).starts_with("std::");
      });
  Copies.Originals.assign(Copied.begin(), Copied.end());
  Result.Copies.push_back(std::move(Copies));
}

} // namespace cygnet
