//===- Passes.cpp - Cygnet's passes ---------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Passes.h"
#include "Instrument.h"
#include "facts/HookNames.h"
#include "facts/SymbolReader.h"
#include "facts/Target.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;

namespace cygnet {

namespace {
class StderrDiagnostics final : public Diagnostics {
public:
  void warn(const ListWarning &Warning) override {
    WithColor::warning(errs(), Warning.place()) << Warning.Message << '\n';
    WithColor::note() << Warning.Fix << '\n';
  }
  void warn(const Function *, const Twine &Message) override {
    WithColor::warning(errs(), "cygnet") << Message << '\n';
  }
};
} // namespace

static void reportPassError(Module &M, Error Failure) {
  M.getContext().emitError("cygnet: " + toString(std::move(Failure)));
}

/// Reads the options and lists, calls \p Run with them, and reports the errors
/// and the lists' warnings.
static void
runWithoutAST(Module &M, ArrayRef<std::string> Arguments,
              function_ref<Error(Module &, const Options &, Selection &,
                                 SourceReader &, Diagnostics &)>
                  Run) {
  Expected<Options> Opts = Options::parse(Arguments);
  if (!Opts)
    return reportPassError(M, Opts.takeError());
  Expected<std::unique_ptr<Selection>> Lists = Selection::create(Opts->Filter);
  if (!Lists)
    return reportPassError(M, Lists.takeError());
  SymbolReader Source(M);
  StderrDiagnostics Warnings;
  Error Failure = Run(M, *Opts, **Lists, Source, Warnings);
  for (const ListWarning &Warning : (*Lists)->takeWarnings())
    Warnings.warn(Warning);
  if (Failure)
    reportPassError(M, std::move(Failure));
}

/// Tells from Clang's attributes which flag the module was compiled with.
static HookFlag inferHookFlag(const Module &M, const Options &Opts) {
  for (const Function &F : M) {
    StringRef Hook = F.getFnAttribute(StockLateEntry).getValueAsString();
    if (isHookName(Hook))
      return Hook == BareHook ? HookFlag::Bare : HookFlag::AfterInlining;
  }
  return Opts.AfterInlining ? HookFlag::AfterInlining
                            : HookFlag::BeforeInlining;
}

static void warnOfSourceRules(const Module &M, const Selection &Lists,
                              Diagnostics &Warnings) {
  if (!isFortran(M) || !M.debug_compile_units().empty())
    return;
  for (const Rule &Entry : Lists.rules().rules())
    if (Entry.About == Subject::Source)
      return Warnings.warn(
          Entry.warning("source rules match nothing here, as Flang names no "
                        "files without debug information",
                        "compile with -g"));
}

static Error runPlan(Module &M, const Options &Opts, Selection &Lists,
                     SourceReader &Source, Diagnostics &Warnings) {
  warnOfSourceRules(M, Lists, Warnings);
  return instrument(M, {Opts, inferHookFlag(M, Opts)}, Lists, Source, Warnings);
}

static Error runSelect(Module &M, const Options &, Selection &Lists,
                       SourceReader &Source, Diagnostics &Warnings) {
  markExclusions(M, Lists, Source, Warnings);
  return Error::success();
}

bool runPass(PassKind Kind, Module &M, ModuleAnalysisManager &Analyses,
             ArrayRef<std::string> Arguments) {
  bool IsChanged = true;
  switch (Kind) {
  case PassKind::Plan:
    runWithoutAST(M, Arguments, runPlan);
    break;
  case PassKind::InsertLate:
    if (Error Failure = insertDeferredProbes(M, Analyses).moveInto(IsChanged))
      reportPassError(M, std::move(Failure));
    break;
  case PassKind::Instrument:
    runPass(PassKind::Plan, M, Analyses, Arguments);
    runPass(PassKind::InsertLate, M, Analyses, {});
    break;
  case PassKind::Withdraw:
    IsChanged = withdrawProvisionalCode(M);
    break;
  case PassKind::Select:
    runWithoutAST(M, Arguments, runSelect);
    break;
  }
  return IsChanged;
}

} // namespace cygnet
