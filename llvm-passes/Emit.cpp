//===- Emit.cpp - Carrying out a module's plan ----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Emit.h"
#include "Inserter.h"
#include "devices/DeviceRegistration.h"
#include "devices/GpuTracking.h"
#include "emit/Attributes.h"
#include "emit/Deferred.h"
#include "emit/path/ControlFlow.h"
#include "emit/path/Roots.h"
#include "emit/path/ThreadSlots.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

namespace cygnet {

void emitModulePlan(Module &M, const ModulePlan &Planned) {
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
  // Constructs are named first, since probes turn calls into invokes, which
  // would leave the plan's pointers to those calls dangling.
  for (const ConstructName &Construct : Planned.Constructs)
    nameConstruct(*Construct.Call, Construct.Site);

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
