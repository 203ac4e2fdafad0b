//===- RegionEffects.cpp - Calls that begin and end regions and requests --===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "facts/RegionEffects.h"
#include "cygnet/EntryPoints.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace cygnet {

using EffectsOfHelpers = DenseMap<Function *, unsigned>;

static constexpr unsigned Opens = BeginsRegion | EntersRequest,
                          Closes = EndsRegion | LeavesRequest;

static unsigned effectsOf(const Function &Callee) {
  if (!Callee.isDeclaration())
    return Callee.getFnAttributeAsParsedInteger(RegionHelperAttribute);
  return StringSwitch<unsigned>(Callee.getName())
      .Case("cygnet_region_begin", BeginsRegion)
      .Case("cygnet_region_begin_", BeginsRegion)
      .Case(CYGNET_ENTRY_NAME(begin_region), BeginsRegion)
      .Case("cygnet_region_end", EndsRegion)
      .Case("cygnet_region_end_", EndsRegion)
      .Case("cygnet_request_begin", EntersRequest)
      .Case("cygnet_request_resume", EntersRequest)
      .Case(CYGNET_ENTRY_NAME(start_range), EntersRequest)
      .Case("cygnet_request_suspend", LeavesRequest)
      .Case("cygnet_request_end", LeavesRequest)
      .Case(CYGNET_ENTRY_NAME(end_range), LeavesRequest)
      .Default(0);
}

/// A constructor may be called through an alias.
static Function *calleeOf(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  return Call ? dyn_cast<Function>(
                    Call->getCalledOperand()->stripPointerCastsAndAliases())
              : nullptr;
}

unsigned regionEffectsOf(const Instruction &I) {
  const Function *Callee = calleeOf(I);
  return Callee ? effectsOf(*Callee) : 0;
}

/// Returns 0 unless \p F is a helper.
static unsigned findEffectsOfHelper(const Function &F,
                                    const EffectsOfHelpers &Helpers) {
  constexpr unsigned MostInstructions = 200;
  if (F.getInstructionCount() > MostInstructions || F.isPresplitCoroutine() ||
      is_contained({"main", "_QQmain"}, F.getName()))
    return 0;
  SmallVector<std::pair<const BasicBlock *, const BasicBlock *>> Loops;
  FindFunctionBackedges(F, Loops);
  // An exception's cleanups may end what a constructor has begun.
  SmallVector<const Instruction *> Openers, Closers;
  unsigned All = 0;
  SmallSetVector<const BasicBlock *, 16> Usual;
  Usual.insert(&F.getEntryBlock());
  for (size_t Next = 0; Next < Usual.size(); ++Next) {
    for (const Instruction &I : *Usual[Next]) {
      unsigned Effects = regionEffectsOf(I) | Helpers.lookup(calleeOf(I));
      All |= Effects;
      if (Effects & Opens)
        Openers.push_back(&I);
      if (Effects & Closes)
        Closers.push_back(&I);
    }
    for (const BasicBlock *Later : successors(Usual[Next]))
      if (!Later->isEHPad())
        Usual.insert(Later);
  }
  for (const Instruction *Opener : Openers)
    for (const Instruction *Closer : Closers)
      if (Opener != Closer && isPotentiallyReachable(Opener, Closer))
        return 0;
  // A request may be left anywhere beneath it, so that needs no helper.
  return Loops.empty() && All != LeavesRequest ? All : 0;
}

static void addCallers(Value &Callee, SmallSetVector<Function *, 0> &Callers) {
  for (User *Reference : Callee.users())
    if (auto *Call = dyn_cast<CallBase>(Reference))
      Callers.insert(Call->getFunction());
    else if (isa<GlobalAlias>(Reference))
      addCallers(*Reference, Callers);
}

EffectsOfHelpers findRegionHelpers(Module &M) {
  // A function may seem to be a helper until its other callees are known, so
  // each is judged after those.
  SmallSetVector<Function *, 0> Callers;
  for (Function &F : M)
    if (F.isDeclaration() && effectsOf(F))
      addCallers(F, Callers);
  for (size_t Next = 0; Next < Callers.size(); ++Next)
    addCallers(*Callers[Next], Callers);

  EffectsOfHelpers Helpers;
  DenseSet<Function *> Seen;
  for (Function *First : Callers)
    for (SmallVector<std::pair<Function *, bool>> Pending{{First, false}};
         !Pending.empty();) {
      auto [F, AreCalleesKnown] = Pending.pop_back_val();
      if (AreCalleesKnown) {
        if (unsigned Effects = findEffectsOfHelper(*F, Helpers))
          Helpers[F] = Effects;
      } else if (Seen.insert(F).second) {
        Pending.emplace_back(F, true);
        for (Instruction &I : instructions(*F))
          if (Callers.contains(calleeOf(I)))
            Pending.emplace_back(calleeOf(I), false);
      }
    }
  return Helpers;
}

DenseMap<const BasicBlock *, unsigned>
countRegionsAtLandings(const Function &F) {
  DenseMap<const BasicBlock *, unsigned> AtStart;
  if (!F.hasPersonalityFn() || none_of(instructions(F), [](const auto &I) {
        return regionEffectsOf(I) & Opens;
      }))
    return AtStart;
  // A loop that only ends regions would raise the counts for ever.
  constexpr unsigned MostRegions = 16;
  for (bool IsChanged = true; std::exchange(IsChanged, false);)
    for (const BasicBlock *Block : post_order(&F)) {
      unsigned Open = 0;
      for (const BasicBlock *Later : successors(Block))
        if (!Later->isEHPad())
          Open = std::max(Open, AtStart.lookup(Later));
      for (const Instruction &I : reverse(*Block)) {
        unsigned Effects = regionEffectsOf(I);
        Open -= Open && (Effects & BeginsRegion);
        Open += Open < MostRegions && (Effects & EndsRegion);
      }
      IsChanged |= std::exchange(AtStart[Block], Open) != Open;
    }
  return AtStart;
}

} // namespace cygnet
