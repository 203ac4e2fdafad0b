//===- Emit.cpp - Carrying out a module's plan ----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "emit/Emit.h"
#include "emit/Attributes.h"
#include "emit/ControlFlow.h"
#include "emit/Deferred.h"
#include "emit/DeviceRegistration.h"
#include "emit/GpuTracking.h"
#include "emit/Inserter.h"
#include "emit/PGOExclusion.h"
#include "emit/PrivateCopies.h"
#include "emit/Roots.h"
#include "emit/ThreadSlots.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Support/TimeProfiler.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

namespace cygnet {

static void deferWrapping(const ModulePlan &Planned) {
  SmallVector<Function *> Callers;
  for (const Plan &FunctionPlan : Planned.Functions)
    if (FunctionPlan.MayWrapLibraryCalls)
      Callers.push_back(FunctionPlan.F);
  deferLibraryCalls(Callers, *Planned.LibraryCalls);
  // A probe that goes in now is inlined anywhere, and these calls go with it.
  for (const Plan &FunctionPlan : Planned.Functions)
    if (FunctionPlan.isSelected() &&
        FunctionPlan.When == Timing::BeforeInlining)
      for (Instruction &I : instructions(*FunctionPlan.F))
        if (auto *Call = dyn_cast<CallBase>(&I))
          keepLibraryPolicy(*Call);
}

void emitModulePlan(Module &M, const ModulePlan &Planned) {
  TimeTraceScope Trace("CygnetEmit");
  // Copies are made after counters are removed, and before probes go in.
  excludeCounters(M, Planned);
  makePrivateCopies(Planned);
  for (const Plan &FunctionPlan : Planned.Functions)
    markDecision(*FunctionPlan.F, FunctionPlan.Mark);

  for (Function *Declared : Planned.ImpureDeclarations)
    admitSideEffects(*Declared);
  for (Function *Hook : Planned.RetainedHooks)
    appendToCompilerUsed(M, Hook);
  recordSlotAccess(M, Planned.Slots);
  if (Planned.AnnouncesRoots)
    announceRoots(M);
  if (Planned.TracksControlFlow)
    trackControlFlow(M);
  // Probes turn calls into invokes, which would leave these handles dangling.
  for (const ConstructName &Construct : Planned.Constructs)
    nameConstruct(*Construct.Call, Construct.Site);

  if (Planned.LibraryCalls)
    deferWrapping(Planned);

  SmallVector<const Plan *> Early;
  for (const Plan &FunctionPlan : Planned.Functions) {
    if (!FunctionPlan.isSelected())
      continue;
    switch (FunctionPlan.When) {
    case Timing::BeforeInlining:
      Early.push_back(&FunctionPlan);
      break;
    case Timing::AfterInlining:
      deferProbe(*FunctionPlan.F, FunctionPlan.Code);
      break;
    case Timing::ByCodeGenerator:
      leaveToCodeGenerator(*FunctionPlan.F, FunctionPlan.Code.Kind);
      break;
    }
  }
  insertProbes(M, Early);

  if (Planned.AnnouncedDevice == layout::DeviceApi::OpenMP)
    announceOpenMPCounters(M);
  if (Planned.TracksDeviceCalls) {
    trackTargetDirectives(M);
    trackGpuCalls(M, Planned);
  }
}

} // namespace cygnet
