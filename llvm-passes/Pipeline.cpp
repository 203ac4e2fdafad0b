//===- Pipeline.cpp - Cygnet in LLVM's pass pipelines ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Pipeline.h"
#include "facts/Target.h"
#include "options/Options.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;

namespace cygnet {

/// Adds the pass if \p Text is its name, with or without `<OPTIONS>`. The pass
/// checks the options when it runs, as it does under Flang.
template <PassKind Kind>
static bool parsePass(StringRef Text, ModulePassManager &Passes) {
  const PassSyntax &Spelling = NamedPass<Kind>::Spelling;
  if (!Text.consume_front(Spelling.Name))
    return false;
  if (!Text.empty() && !(Spelling.TakesOptions && Text.consume_front("<") &&
                         Text.consume_back(">")))
    return false;
  Passes.addPass(NamedPass<Kind>(splitArguments(Text)));
  return true;
}

void registerPasses(PassBuilder &Builder) {
  if (PassInstrumentationCallbacks *Callbacks =
          Builder.getPassInstrumentationCallbacks())
    for (const PassSyntax &Spelling : PassTable)
      Callbacks->addClassToPassName(Spelling.Name, Spelling.Name);
  Builder.registerPipelineParsingCallback(
      [](StringRef Text, ModulePassManager &Passes,
         ArrayRef<PassBuilder::PipelineElement>) {
        return parsePass<PassKind::Plan>(Text, Passes) ||
               parsePass<PassKind::InsertLate>(Text, Passes) ||
               parsePass<PassKind::Instrument>(Text, Passes) ||
               parsePass<PassKind::Withdraw>(Text, Passes) ||
               parsePass<PassKind::Select>(Text, Passes);
      });
  Builder.registerOptimizerLastEPCallback(
      [](ModulePassManager &Passes, auto...) {
        Passes.addPass(NamedPass<PassKind::InsertLate>());
      });
}

void registerForLinker(PassBuilder &Builder) {
  auto Withdraw = [](ModulePassManager &Passes, auto...) {
    Passes.addPass(NamedPass<PassKind::Withdraw>());
  };
  // This is the first extension point of ThinLTO's pipeline, which ends as a
  // compile's does.
  Builder.registerPipelineEarlySimplificationEPCallback(Withdraw);
  Builder.registerFullLinkTimeOptimizationEarlyEPCallback(Withdraw);
  Builder.registerFullLinkTimeOptimizationLastEPCallback(
      [](ModulePassManager &Passes, auto...) {
        Passes.addPass(NamedPass<PassKind::InsertLate>());
      });
}

bool onlyPrintsPipeline() {
  const cl::Option *Flag =
      cl::getRegisteredOptions().lookup("print-pipeline-passes");
  return Flag && Flag->getNumOccurrences();
}

/// Runs \p Pass so that `-print-after`, `-ftime-report` and the like see it.
static void runInstrumented(PlanPass Pass, Module &M,
                            PassInstrumentationCallbacks *Callbacks) {
  ModuleAnalysisManager Analyses;
  Analyses.registerPass([&] { return PassInstrumentationAnalysis(Callbacks); });
  ModulePassManager Passes;
  Passes.addPass(std::move(Pass));
  Passes.run(M, Analyses);
}

Error runBeforeFirstPass(PassBuilder &Builder, PlanPass Pass,
                         std::function<bool(const Module &)> ShouldRun) {
  PassInstrumentationCallbacks *Callbacks =
      Builder.getPassInstrumentationCallbacks();
  if (!Callbacks)
    return createStringError(
        "cannot run 'cygnet-plan', as this compiler has no pass "
        "instrumentation; its code would not be instrumented");
  // `-print-pipeline-passes` should show the pass, and the pipeline's start is
  // the nearest place to where it really runs.
  if (onlyPrintsPipeline()) {
    Builder.registerPipelineStartEPCallback(
        [Pass](ModulePassManager &Passes, auto...) {
          Passes.addPass(PlanPass(Pass));
        });
    return Error::success();
  }
  Callbacks->registerBeforeNonSkippedPassCallback(
      [Pass = std::move(Pass), ShouldRun = std::move(ShouldRun), Callbacks,
       IsDone = false](StringRef, const Any &Unit) mutable {
        const auto *M = IsDone ? nullptr : any_cast<const Module *>(&Unit);
        if (!M)
          return;
        // Set the flag first, since running the pass calls this callback again.
        IsDone = true;
        // No analysis of the module is cached yet, so none becomes stale.
        if (!ShouldRun || ShouldRun(**M))
          runInstrumented(std::move(Pass), const_cast<Module &>(**M),
                          Callbacks);
      });
  return Error::success();
}

void registerWithoutFrontend(PassBuilder &Builder,
                             const std::vector<std::string> &Arguments) {
  // Only default pipelines call the extension points. A pipeline that is
  // written out for `opt` runs only the passes that it names.
  auto IsDefaultPipeline = std::make_shared<bool>(false);
  auto ShouldRun = [IsDefaultPipeline,
                    HasArguments = !Arguments.empty()](const Module &M) {
    return *IsDefaultPipeline && (HasArguments || isFortran(M));
  };
  Builder.registerPipelineStartEPCallback(
      [=](ModulePassManager &, auto...) { *IsDefaultPipeline = true; });
  // There is no module yet whose context could take the error.
  if (Error Failure =
          runBeforeFirstPass(Builder, PlanPass(Arguments), ShouldRun))
    report_fatal_error(Twine("cygnet: ") + toString(std::move(Failure)),
                       /*gen_crash_diag=*/false);
}

} // namespace cygnet
