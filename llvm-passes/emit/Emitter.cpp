//===- Emitter.cpp - Code at a function's boundaries ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "emit/Emitter.h"
#include "cygnet/EntryPoints.h"
#include "cygnet/Layout.h"
#include "emit/IRHelpers.h"
#include "facts/CallGraph.h"
#include "facts/RegionEffects.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Dominators.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;

namespace cygnet {

void emitAtBoundaries(Function &F, BoundaryFinder &Finder, Emitter &Code) {
  Boundaries Bounds = Finder.prepare(F, Code.exitsWhenUnwinding());
  assert(!Bounds.Entries.empty() && "every function has an entry");
  RegionCounts OpenRegions;
  if (Code.movesThread() && !Bounds.Landings.empty())
    OpenRegions = countRegionsAtLandings(F);
  IRBuilder<> Builder(Bounds.Entries.front());
  // A debugger stops at a function's first instruction that has a line. Without
  // optimisation it reads the arguments from the frame, where they are stored
  // only after the probe's entry code. So that code must count as part of the
  // prologue.
  if (F.hasOptNone() && !Code.entryNeedsLine())
    Builder.SetCurrentDebugLocation(DebugLoc());
  else if (DISubprogram *Scope = F.getSubprogram())
    Builder.SetCurrentDebugLocation(
        DILocation::get(F.getContext(), Scope->getScopeLine(), 0, Scope));
  DebugLoc EntryLine = Builder.getCurrentDebugLocation();
  Code.start(Builder, Bounds);
  if (Bounds.Entries.empty())
    return;
  Builder.SetInsertPoint(Bounds.Entries.front());
  Builder.SetCurrentDebugLocation(EntryLine);
  Emitter::State Entered = Code.enter(Builder);

  // With several entries, the state passes through local variables. They must
  // become registers, or a coroutine would keep them in its frame, which
  // another thread can free while an exit still needs them.
  SmallVector<AllocaInst *, 2> Locals;
  if (Bounds.Entries.size() > 1)
    for (Value *Part : Entered)
      Locals.push_back(createLocal(F, Part->getType()));
  for (Instruction *Entry : Bounds.Entries) {
    moveTo(Builder, Entry);
    if (Entry != Bounds.Entries.front())
      Entered = Code.enter(Builder);
    assert((Locals.empty() || Locals.size() == Entered.size()) &&
           "each entry must leave the same kind of state");
    for (auto [Part, Local] : zip(Entered, Locals))
      Builder.CreateStore(Part, Local);
  }
  auto StateBefore = [&](Instruction *Next) {
    moveTo(Builder, Next);
    for (auto [Part, Local] : zip(Entered, Locals))
      Part = Builder.CreateLoad(Local->getAllocatedType(), Local);
    return Entered;
  };
  for (Instruction *Landing : Bounds.Landings) {
    auto Regions = OpenRegions.find(Landing->getParent());
    Code.land(Builder, StateBefore(Landing));
    if (Regions != OpenRegions.end())
      emitCall(Builder, CYGNET_ENTRY_NAME(reenter_regions), Builder.getVoidTy(),
               Builder.getInt32(Regions->second));
  }
  for (Instruction *Exit : Bounds.Exits)
    Code.exit(Builder, StateBefore(Exit));
  if (!Locals.empty()) {
    DominatorTree Dominators(F);
    PromoteMemToReg(Locals, Dominators);
  }
}

/// Whether \p Callee is a library's function for switching to another fiber.
static bool switchesStacks(const Function &Callee) {
  return Callee.isDeclarationForLinker() &&
         any_of(layout::FiberSwitches, [&](StringRef Part) {
           return Callee.getName().contains(Part);
         });
}

/// Returns whether \p Call can return after deeper frames were abandoned, as by
/// `longjmp`, or suspended, as by a switch of fibers.
static bool isLikeSetjmp(const CallBase &Call) {
  return Call.hasFnAttr(Attribute::ReturnsTwice) ||
         Call.getIntrinsicID() == Intrinsic::eh_sjlj_setjmp ||
         (Call.getCalledFunction() &&
          switchesStacks(*Call.getCalledFunction()));
}

void wrapSetjmpCalls(Module &M, function_ref<Value *(IRBuilder<> &)> Save,
                     function_ref<void(IRBuilder<> &, Value *)> Restore,
                     bool OnlySwitches) {
  constexpr StringRef WrappedAttribute = "cygnet-jump-target";
  IRBuilder<> Builder(M.getContext());
  for (CallBase *Call : findCalls(M, [&](const Function &Callee) {
         return !OnlySwitches || switchesStacks(Callee);
       })) {
    if (!isLikeSetjmp(*Call) || Call->hasFnAttr(WrappedAttribute))
      continue;
    Call->addFnAttr(Attribute::get(M.getContext(), WrappedAttribute));
    moveTo(Builder, Call);
    Value *Saved = Save(Builder);
    // Only a volatile local is sure to keep its value across longjmp.
    AllocaInst *Local = createLocal(*Call->getFunction(), Saved->getType());
    Builder.CreateStore(Saved, Local, /*isVolatile=*/true);
    moveTo(Builder, placeAfter(*Call));
    Restore(Builder,
            Builder.CreateLoad(Saved->getType(), Local, /*isVolatile=*/true));
  }
}

} // namespace cygnet
