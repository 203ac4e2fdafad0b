//===- RegionEffects.cpp - Calls that begin and end regions and requests --===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "facts/RegionEffects.h"
#include "cygnet/EntryPoints.h"
#include "selection/Names.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace cygnet {

using EffectsOfHelpers = DenseMap<Function *, unsigned>;

/// A loop that only ends regions would raise their count for ever.
static constexpr unsigned MostRegions = 16;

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
      .Case("cygnet_request_suspend", LeavesRequest)
      .Case("cygnet_request_end", LeavesRequest)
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

/// A scope's constructor or destructor may be a helper in another file.
static unsigned guessEffectsOf(const Function *Callee) {
  // The demangler keeps pointers into the symbol.
  std::string Symbol =
      Callee && Callee->isDeclaration() ? Callee->getName().str() : "";
  ItaniumPartialDemangler Parsed;
  if (!StringRef(Symbol).starts_with("_ZN") ||
      StringRef(Symbol).starts_with("_ZNS") ||
      Parsed.partialDemangle(Symbol.c_str()) || !Parsed.isCtorOrDtor())
    return 0;
  return StringRef(qualifiedName(Symbol)).contains('~') ? EndsRegion
                                                        : BeginsRegion;
}

/// Returns the calls that \p F makes unless something throws. An exception's
/// cleanups may end what a constructor has begun.
static SmallVector<const Instruction *> findUsualCalls(const Function &F) {
  SmallVector<const Instruction *> Calls;
  SmallSetVector<const BasicBlock *, 16> Usual;
  Usual.insert(&F.getEntryBlock());
  for (size_t Next = 0; Next < Usual.size(); ++Next) {
    for (const Instruction &I : *Usual[Next])
      if (isa<CallBase>(I) && !isa<IntrinsicInst>(I))
        Calls.push_back(&I);
    for (const BasicBlock *Later : successors(Usual[Next]))
      if (!Later->isEHPad())
        Usual.insert(Later);
  }
  return Calls;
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
  SmallVector<std::pair<const Instruction *, unsigned>> Calls;
  unsigned All = 0;
  for (const Instruction *Call : findUsualCalls(F)) {
    unsigned Effects = regionEffectsOf(*Call) | Helpers.lookup(calleeOf(*Call));
    All |= Effects;
    Calls.emplace_back(Call, Effects);
  }
  // A request may be left anywhere beneath it, so that needs no helper, and any
  // later call may leave it.
  if (!Loops.empty() || !(All & ~LeavesRequest))
    return 0;
  for (auto [First, OfFirst] : Calls)
    for (auto [Second, OfSecond] : Calls) {
      bool MayBePair =
          (OfFirst & EntersRequest) ||
          ((OfFirst & BeginsRegion) &&
           ((OfSecond | guessEffectsOf(calleeOf(*Second))) & EndsRegion)) ||
          ((OfSecond & EndsRegion) &&
           (guessEffectsOf(calleeOf(*First)) & BeginsRegion));
      if (MayBePair && First != Second && isPotentiallyReachable(First, Second))
        return 0;
    }
  return All;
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

RegionCounts countOpenRegions(const Function &F) {
  RegionCounts AtStart;
  if (none_of(instructions(F), [](const Instruction &I) {
        return regionEffectsOf(I) & (BeginsRegion | EntersRequest);
      }))
    return AtStart;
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

RegionCounts countRegionsAtLandings(const Function &F) {
  if (RegionCounts Counts = countOpenRegions(F); !Counts.empty())
    return Counts;
  // The standard library's handlers only clean up, and throw again.
  int Handlers = 0;
  for (const Instruction &I : instructions(F))
    if (const Function *Callee = calleeOf(I))
      Handlers += (Callee->getName() == "__cxa_begin_catch") -
                  (Callee->getName() == "__cxa_rethrow");
  RegionCounts Counts;
  for (const BasicBlock &Block : F)
    if (const LandingPadInst *Pad = Block.getLandingPadInst();
        Handlers > 0 && Pad && Pad->getNumClauses())
      Counts[&Block] = MostRegions;
  return Counts;
}

} // namespace cygnet
