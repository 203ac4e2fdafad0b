//===- Instrument.cpp - The three steps, for one module -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Instrument.h"
#include "Inserter.h"
#include "Remarks.h"
#include "emit/Deferred.h"
#include "emit/PGOExclusion.h"
#include "emit/PrivateCopies.h"
#include "emit/SourceChecksums.h"
#include "emit/path/CallCounter.h"
#include "emit/path/HelperProbes.h"
#include "emit/placement/Boundaries.h"
#include "facts/Gather.h"
#include "facts/Target.h"
#include "library/LibraryCalls.h"
#include "plan/Planner.h"
#include "regions/Annotations.h"
#include "work/Work.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/Support/Debug.h"
#include "llvm/Support/TimeProfiler.h"
#include "llvm/Support/raw_ostream.h"

#define DEBUG_TYPE "cygnet"

using namespace llvm;

STATISTIC(NumPlanned, "Number of functions that got a plan");
STATISTIC(NumDeferred, "Number of probes that waited for inlining");

namespace cygnet {

static void runSteps(Module &M, const Mode &ModuleMode, Selection &Lists,
                     SourceReader &Source, Diagnostics &Warnings) {
  if (ModuleMode.Output == Product::Profile && ModuleMode.IsFreshHostModule) {
    connectAnnotations(M);
    recordSourceChecksums(M);
  }
  ModuleFacts Facts = gatherFacts(M, ModuleMode.neededFacts(), Source, Lists);
  ModulePlan Planned = [&] {
    TimeTraceScope Trace("CygnetPlan");
    return planModule(ModuleMode, Facts);
  }();
  NumPlanned += Planned.Functions.size();
  LLVM_DEBUG({
    for (const Plan &FunctionPlan : Planned.Functions)
      dbgs() << "cygnet: planned " << probeName(FunctionPlan.Code) << " for "
             << FunctionPlan.F->getName() << ": "
             << FunctionPlan.ProbeVerdict.reason() << '\n';
  });

  remarkPlans(M.getContext(), ModuleMode, Facts, Planned);
  for (const PlanWarning &Warning : Planned.Warnings)
    Warnings.warn(Warning.F, Warning.Message);
  TimeTraceScope Trace("CygnetEmit");
  // Copies are made after counters are removed, and before probes go in.
  excludeCounters(M, Planned);
  makePrivateCopies(Planned, Planned.Copies);
  deferLibraryCalls(M, ModuleMode, Facts, Planned, Lists, Source);
  emitModulePlan(M, Planned);
}

Error instrument(Module &M, const CompileFlags &Flags, Selection &Lists,
                 SourceReader &Source, Diagnostics &Warnings) {
  Expected<Mode> ModuleMode = chooseMode(Flags, readTarget(M));
  if (!ModuleMode)
    return ModuleMode.takeError();
  runSteps(M, *ModuleMode, Lists, Source, Warnings);
  return Error::success();
}

void markExclusions(Module &M, Selection &Lists, SourceReader &Source,
                    Diagnostics &Warnings) {
  runSteps(M, exclusionsMode(), Lists, Source, Warnings);
}

Expected<bool> insertDeferredProbes(Module &M,
                                    ModuleAnalysisManager &Analyses) {
  bool IsChanged = false;
  std::vector<Plan> Plans;
  std::vector<OptimizedFacts> AllFacts;
  for (Function &F : M) {
    Expected<Probe> Deferred = takeDeferredProbe(F);
    if (!Deferred)
      return Deferred.takeError();
    if (Deferred->Kind == ProbeKind::None)
      continue;
    ++NumDeferred;
    IsChanged = true;
    if (F.isDeclaration())
      continue;
    OptimizedFacts Facts =
        gatherOptimizedFacts(F, /*IsForProfiler=*/!callsHooks(Deferred->Kind));
    Facts.CountsWork = hasDeferredWork(F);
    Plan Planned = planAfterInlining(&F, std::move(*Deferred), Facts);
    if (Planned.isSelected()) {
      Plans.push_back(std::move(Planned));
      AllFacts.push_back(std::move(Facts));
    } else if (!Planned.ProbeVerdict.isAllowed()) {
      remarkLateRejection(Planned);
    }
  }
  planUnwinding(Plans, AllFacts);
  IsChanged |= countDeferredWork(M, Analyses);
  insertProbes(M, SmallVector<const Plan *>(make_pointer_range(Plans)));
  Expected<bool> HasWrapped = wrapDeferredLibraryCalls(M, Plans);
  if (!HasWrapped)
    return HasWrapped.takeError();
  IsChanged |= *HasWrapped;
  for (auto &[Caller, Calls] : findOutlinedCalls(M))
    if (shouldExpandHelpers(Calls.size(), Caller->hasOptNone())) {
      expandOutlinedCalls(Calls);
      IsChanged = true;
    }
  IsChanged |= fillEmptyBlocks(M);
  return relaxIncrements(M) || IsChanged;
}

bool withdrawProvisionalCode(Module &M) {
  bool IsChanged = withdrawLibraryWrappers(M);
  IsChanged |= withdrawProvisionalWork(M);
  return withdrawProvisionalProbes(M) || IsChanged;
}

} // namespace cygnet
