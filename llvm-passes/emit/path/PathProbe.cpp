//===- PathProbe.cpp - The profiler's inline probe ------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "emit/path/PathProbe.h"
#include "cygnet/EntryPoints.h"
#include "emit/IRHelpers.h"
#include "emit/Sites.h"
#include "emit/path/CallCounter.h"
#include "emit/path/EnterCall.h"
#include "emit/path/Personality.h"
#include "emit/path/ThreadSlots.h"
#include "facts/HookNames.h"
#include "plan/SiteName.h"
#include "llvm/IR/Dominators.h"
#include "llvm/TargetParser/Triple.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;

namespace cygnet {

using layout::Edge;

/// Returns whether other files may emit the same site, because they define the
/// function too or import it for LTO.
static bool mayShareSite(const Plan &Planned) {
  return !Planned.F->hasExternalLinkage() || Planned.Code.IsProvisional;
}

PathEmitter::PathEmitter(const Plan &Planned)
    : Planned(Planned),
      Site(emitSite(*Planned.F->getParent(), Planned.Code.Site,
                    mayShareSite(Planned))),
      SiteId(siteId(Planned.Code.Site)) {}

bool PathEmitter::hasOptionalPads(const Function &F) const {
  return Planned.Restorer == RowRestorer::ProbeOrUnwinder &&
         any_of(F, std::mem_fn(&BasicBlock::isEHPad));
}

Emitter::State PathEmitter::enterByRuntime(IRBuilder<> &Builder,
                                           Value *OwnSite) const {
  Value *Parent = emitEnterCall(Builder, OwnSite, Planned.StaysFrameless);
  return {Parent, loadCurrentRowIfNeeded(Builder)};
}

void PathEmitter::start(IRBuilder<> &Builder, Boundaries &Bounds) {
  if (Planned.QuietBlocks.empty())
    return;
  leaveOutQuietBlocks(*Planned.F, Planned.QuietBlocks, Bounds);
  CountedChild = descend(Builder, loadCurrentRow(Builder))[ChildRow];
}

Emitter::State PathEmitter::enter(IRBuilder<> &Builder) {
  if (CountedChild) {
    EntryRows = {loadCurrentRow(Builder), CountedChild};
    storeCurrentRow(Builder, CountedChild);
    prefetchRows(Builder, EntryRows[ParentRow]);
  } else {
    EntryRows = Planned.Form == ProbeForm::Compact
                    ? enterByRuntime(Builder, Site)
                    : descend(Builder, loadCurrentRow(Builder));
  }
  assert(EntryRows.size() == 2 && "an entry gives the parent and the child");
  // With optional pads the caller's row stays in a stack slot, since each
  // register that a frame saves slows the unwinder down.
  Function &F = *Builder.GetInsertBlock()->getParent();
  if (!ParentSlot && (CountedChild || hasOptionalPads(F))) {
    ParentSlot = createLocal(F, Builder.getPtrTy());
    KeepsParentSlot = hasOptionalPads(F);
  }
  if (ParentSlot)
    Builder.CreateStore(EntryRows[ParentRow], ParentSlot, KeepsParentSlot)
        ->setNoSanitizeMetadata();
  return EntryRows;
}

void PathEmitter::returnTo(IRBuilder<> &Builder, Value *Row) const {
  (Planned.Form == ProbeForm::Inlinable ? storeCurrentRow
                                        : storeCurrentRowAtExit)(Builder, Row);
}

Value *PathEmitter::parentRow(IRBuilder<> &Builder, const State &Rows) const {
  return ParentSlot ? emitUncheckedLoad(Builder, Builder.getPtrTy(), ParentSlot,
                                        KeepsParentSlot)
                    : Rows[ParentRow];
}

void PathEmitter::exit(IRBuilder<> &Builder, const State &Rows) {
  finishCall(Builder);
  returnTo(Builder, parentRow(Builder, Rows));
}

void PathEmitter::land(IRBuilder<> &Builder, const State &Rows) {
  // The exception may have passed through frames that have no landing pad, as
  // in C, and so did not restore the row.
  returnTo(Builder, Rows[ChildRow]);
}

Emitter::State PathEmitter::emitEither(IRBuilder<> &Builder, Value *Condition,
                                       function_ref<State()> Unlikely,
                                       function_ref<State()> Likely) {
  DebugLoc Location = Builder.getCurrentDebugLocation();
  Instruction *Next = &*Builder.GetInsertPoint();
  Instruction *UnlikelyEnd = nullptr, *LikelyEnd = nullptr;
  SplitBlockAndInsertIfThenElse(Condition, Next, &UnlikelyEnd, &LikelyEnd,
                                unlikelyWeights(Builder.getContext()));
  auto EmitBefore = [&](Instruction *End, function_ref<State()> Branch) {
    Builder.SetInsertPoint(End);
    Builder.SetCurrentDebugLocation(Location);
    return Branch();
  };
  State UnlikelyValues = EmitBefore(UnlikelyEnd, Unlikely);
  State LikelyValues = EmitBefore(LikelyEnd, Likely);
  Builder.SetInsertPoint(Next->getParent(), Next->getParent()->begin());
  Builder.SetCurrentDebugLocation(Location);
  State Merged;
  for (auto [IfUnlikely, IfLikely] : zip_equal(UnlikelyValues, LikelyValues)) {
    PHINode *Phi = Builder.CreatePHI(IfUnlikely->getType(), 2);
    Phi->addIncoming(IfUnlikely, UnlikelyEnd->getParent());
    Phi->addIncoming(IfLikely, LikelyEnd->getParent());
    Merged.push_back(Phi);
  }
  return Merged;
}

PathEmitter::Callee PathEmitter::findCallee(IRBuilder<> &Builder) const {
  return {Site, Builder.getInt64(layout::placeOf(SiteId) * sizeof(Edge)),
          Builder.getInt32(layout::keyOf(SiteId))};
}

Emitter::State PathEmitter::descend(IRBuilder<> &Builder, Value *Parent) {
  auto Follow = [&] {
    return followEdge(Builder, Parent, findCallee(Builder));
  };
  if (!Planned.Code.IsUnderRoots || Planned.ForwardsToCopy)
    return Follow();
  return emitEither(Builder, emitIsCollecting(Builder, Parent), Follow,
                    [&] { return State{Parent, Parent}; });
}

/// Rows lie in the order of their first use. So a loop over more paths than the
/// caches hold will soon need what lies just past the end of the caller's row.
void PathEmitter::prefetchRows(IRBuilder<> &Builder, Value *Row) const {
  if (!Planned.PrefetchesRows)
    return;
  // Consecutive callers' rows are about two cache lines apart, and not every
  // callee prefetches. So each callee that does fetches three lines, from a
  // start that its id picks.
  constexpr uint64_t LineBytes = 64, Lines = 3, Starts = 8;
  constexpr uint64_t FirstByte = layout::FirstPrefetchedEdge * sizeof(Edge);
  static_assert(FirstByte + (Starts - 1 + Lines) * LineBytes ==
                layout::EndOfPrefetchedEdges * sizeof(Edge));
  Value *ForWriting = Builder.getInt32(1), *InAllCaches = Builder.getInt32(3),
        *IsData = Builder.getInt32(1);
  uint64_t FirstLine = SiteId % Starts;
  for (uint64_t Line = FirstLine; Line < FirstLine + Lines; ++Line)
    Builder.CreateIntrinsic(
        Builder.getVoidTy(), Intrinsic::prefetch,
        {Builder.CreateConstGEP1_64(Builder.getInt8Ty(), Row,
                                    FirstByte + Line * LineBytes),
         ForWriting, InAllCaches, IsData});
}

Emitter::State PathEmitter::followEdge(IRBuilder<> &Builder, Value *Parent,
                                       const Callee &Called) const {
  auto EdgeField = [&](size_t Offset) {
    return Builder.CreateInBoundsGEP(
        Builder.getInt8Ty(), Parent,
        Builder.CreateAdd(Called.EdgeOffset, Builder.getInt64(Offset)));
  };
  bool OnlyCounts = !Planned.QuietBlocks.empty();
  auto EmitMiss = [&]() -> State {
    if (!OnlyCounts)
      return enterByRuntime(Builder, Called.Site);
    return {Parent, emitCountingCall(Builder, CYGNET_ENTRY_NAME(count),
                                     CYGNET_ENTRY_NAME(count_anywhere),
                                     Called.Site, Builder.getPtrTy())};
  };
  auto EmitHit = [&] {
    emitIncrement(Builder, EdgeField(offsetof(Edge, Calls)),
                  /*IsFinal=*/Planned.Form != ProbeForm::Inlinable);
    Value *Child = emitUncheckedLoad(Builder, Builder.getPtrTy(),
                                     EdgeField(offsetof(Edge, Child)));
    if (!OnlyCounts) {
      storeCurrentRow(Builder, Child);
      prefetchRows(Builder, Parent);
    }
    return State{Parent, Child};
  };
  LoadInst *Key = emitUncheckedLoad(Builder, Builder.getInt32Ty(),
                                    EdgeField(offsetof(Edge, Key)));
  // A fiber that has moved to another thread reads the rows of its earlier
  // thread, which publishes an edge by writing its key last. So this load must
  // acquire, which every load does on x86.
  if (!Triple(Key->getModule()->getTargetTriple()).isX86())
    Key->setAtomic(AtomicOrdering::Acquire);
  return emitEither(Builder, Builder.CreateICmpNE(Key, Called.Key), EmitMiss,
                    EmitHit);
}

Value *PathEmitter::loadDepth(IRBuilder<> &Builder, Value *Row) {
  return emitUncheckedLoad(
      Builder, Builder.getInt32Ty(),
      emitFieldAddress(Builder, Row, offsetof(Edge, RowDepth)));
}

/// Endless tail recursion must not fill the stack. The runtime merges a
/// recursive call into an ancestor's node, so its row is no deeper than its
/// parent's. Such a call loses nothing if it exits before its tail call.
Value *PathEmitter::emitMayExitFirst(IRBuilder<> &Builder,
                                     Value *Parent) const {
  // Keeping the row from the entry would cost every call a saved register.
  Value *OwnDepth = loadDepth(Builder, loadCurrentRowAtExit(Builder));
  return Builder.CreateICmpULE(OwnDepth, loadDepth(Builder, Parent));
}

void PathEmitter::keepTailCall(const TailCall &Call) const {
  IRBuilder<> Builder(Call.Before);
  Value *Parent = parentRow(Builder, EntryRows);
  Instruction *End = SplitBlockAndInsertIfThen(
      emitMayExitFirst(Builder, Parent), Call.Before, /*Unreachable=*/true);
  moveTo(Builder, End);
  finishCall(Builder);
  returnTo(Builder, Parent);
  Call.Copy->insertInto(End->getParent(), End->getIterator());
  Builder.CreateRet(
      Builder.getCurrentFunctionReturnType()->isVoidTy() ? nullptr : Call.Copy);
  End->eraseFromParent();
}

/// Puts the site's id before \p F as a layout::FunctionMark. Prefix data stays
/// with its function, so an inlined probe leaves no mark.
static void markFunction(Function &F, uint64_t SiteId) {
  // A section that the program names gets no marks, since the program may rely
  // on its layout.
  if (F.hasSection() || F.hasPrefixData())
    return;
  // The function's alignment applies to the start of its prefix data, so the
  // prefix is padded to a multiple of it.
  SmallVector<layout::FunctionMark> Words(divideCeil(
      F.getAlign().valueOrOne().value(), sizeof(layout::FunctionMark)));
  Words.back() = SiteId;
  F.setPrefixData(ConstantDataArray::get(F.getContext(), Words));
  F.addFnAttr(MarkedAttribute);
}

void PathEmitter::insertKeepingTailCalls(Function &F, BoundaryFinder &Finder,
                                         ArrayRef<TailCall> TailCalls) {
  emitAtBoundaries(F, Finder, *this);
  // A function with kept tail calls needs no attribute: its results reach the
  // exit through a phi, which also prevents new tail calls.
  if (Planned.ForbidsNewTailCalls && TailCalls.empty())
    F.addFnAttr("disable-tail-calls", "true");
  markFunction(F, SiteId);
  if (hasOptionalPads(F))
    makeLandingPadsOptional(F);
  if (Planned.Restorer == RowRestorer::Unwinder)
    letRuntimeUnwind(F);
  for (const TailCall &Call : TailCalls)
    keepTailCall(Call);
  if (ParentSlot && !KeepsParentSlot) {
    DominatorTree Dominators(F);
    PromoteMemToReg(ParentSlot, Dominators);
  }
}

void insertPathProbe(Function &F, BoundaryFinder &Finder, const Plan &Planned) {
  PathEmitter(Planned).insertKeepingTailCalls(F, Finder,
                                              prepareRecursiveTailCalls(F));
}

} // namespace cygnet
