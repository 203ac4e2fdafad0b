//===- Inserter.cpp - Inserting the planned code --------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Inserter.h"
#include "devices/DeviceCounters.h"
#include "devices/DeviceRegistration.h"
#include "devices/GpuTracking.h"
#include "emit/Attributes.h"
#include "emit/Bitcode.h"
#include "emit/Deferred.h"
#include "emit/InlineSafety.h"
#include "emit/hooks/HookCalls.h"
#include "emit/path/ControlFlow.h"
#include "emit/path/CoroutineProbe.h"
#include "emit/path/HelperProbes.h"
#include "emit/path/PathProbe.h"
#include "emit/path/Roots.h"
#include "emit/path/ThreadSlots.h"
#include "facts/Target.h"
#include "work/Work.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/Support/Debug.h"
#include "llvm/Support/raw_ostream.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

#define DEBUG_TYPE "cygnet"

using namespace llvm;

STATISTIC(NumProbes, "Number of functions that got a probe");
STATISTIC(NumStandIns, "Number of stand-ins made for hooks");

namespace cygnet {

namespace {
class Inserter {
public:
  Inserter(Module &M, ArrayRef<const Plan *> Plans)
      : M(M), Finder(M), Counters(M, Plans) {}

  void insert(const Plan &Planned);
  void linkRuntimes();

private:
  void emitProbe(const Plan &Planned, ReportedAddress Reported);

  Module &M;
  BoundaryFinder Finder;
  DeviceCounterTable Counters;
  OutlinedHelpers Helpers;
  bool NeedsGuard = false;
  /// The linkage of the empty GPU hooks (stubs), if the module needs them.
  std::optional<GlobalValue::LinkageTypes> StubLinkage;
};
} // namespace

void Inserter::emitProbe(const Plan &Planned, ReportedAddress Reported) {
  Function &F = *Planned.F;
  ProbeKind Kind = Planned.Code.Kind;
  switch (Kind) {
  case ProbeKind::None:
    llvm_unreachable("a function that is not selected has no probe");
  case ProbeKind::Hooks:
  case ProbeKind::GuardedHooks:
    insertHooks(F, Finder, Reported, Kind);
    NeedsGuard |= Kind == ProbeKind::GuardedHooks;
    break;
  case ProbeKind::BareHook:
    insertBareHook(F);
    if (isGpu(M))
      StubLinkage = GlobalValue::WeakAnyLinkage;
    break;
  case ProbeKind::StubHooks:
  case ProbeKind::LocalHooks:
  case ProbeKind::ReplaceableHooks:
    insertHooks(F, Finder, Reported, Kind);
    StubLinkage = Kind == ProbeKind::ReplaceableHooks
                      ? GlobalValue::WeakAnyLinkage
                      : GlobalValue::InternalLinkage;
    break;
  case ProbeKind::Path:
    if (Planned.IsOutlined || Planned.Code.IsProvisional)
      insertHelperProbe(Finder, Planned, Helpers);
    else
      insertPathProbe(
          Planned.ForwardsToCopy ? forwardToCopy(F, emitThreadCollects) : F,
          Finder, Planned);
    break;
  case ProbeKind::Root:
    insertRootProbe(F, Finder, Planned);
    break;
  case ProbeKind::Coroutine:
    insertCoroutineProbe(F, Finder, Planned);
    break;
  case ProbeKind::DeviceCounter:
    Counters.insertCounter(Planned);
    break;
  }
}

void Inserter::insert(const Plan &Planned) {
  Function &F = *Planned.F;
  assert(F.getParent() == &M && !F.isDeclaration() &&
         "a probe needs a definition in this module");
  LLVM_DEBUG(dbgs() << "cygnet: inserting " << probeName(Planned.Code)
                    << " into " << F.getName() << '\n');
  ++NumProbes;
  NumStandIns += Planned.UsesStandIn;

  // Stubs have no effects, and must not hinder the optimiser.
  if (Planned.Code.Kind != ProbeKind::StubHooks)
    admitSideEffects(F);
  unsigned SizeBefore = Planned.MustStayInlinable ? F.getInstructionCount() : 0;
  ReportedAddress Reported{Planned.UsesStandIn ? createStandIn(F) : F};
  if (Planned.PrefersLinkedCopy)
    Reported.IfLinked = &referWeaklyToLinkedCopy(F);
  emitProbe(Planned, Reported);
  if (Planned.MustStayInlinable)
    raiseInlineThreshold(F, F.getInstructionCount() - SizeBefore);
}

void Inserter::linkRuntimes() {
  if (NeedsGuard) {
    closeFramesAtSetjmp(M);
    linkRuntimePart(M, RuntimePart::Guard, GlobalValue::LinkOnceODRLinkage);
  }
  if (StubLinkage)
    linkRuntimePart(M, RuntimePart::DeviceStubs, *StubLinkage);
  if (!Counters.empty() && isGpu(M))
    linkRuntimePart(M, RuntimePart::DeviceCounters,
                    GlobalValue::InternalLinkage);
}

void insertProbes(Module &M, ArrayRef<const Plan *> Plans) {
  if (Plans.empty())
    return;
  Inserter Probes(M, Plans);
  for (const Plan *Planned : Plans)
    Probes.insert(*Planned);
  Probes.linkRuntimes();
}

void emitModulePlan(Module &M, const ModulePlan &Planned) {
  for (const Plan &FunctionPlan : Planned.Functions)
    markDecision(*FunctionPlan.F, FunctionPlan.Mark);
  deferWork(Planned);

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
