//===- Passes.cpp - Cygnet in LLVM's pass pipelines -----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Passes.h"
#include "Decisions.h"
#include "Inserter.h"
#include "Instrument.h"
#include "placement/HookNames.h"
#include "placement/IRFrontend.h"
#include "llvm/Passes/PassBuilder.h"

using namespace llvm;

namespace cygnet {

/// Reads the options and lists, runs \p Use, and reports what went wrong.
static void
withSelection(Module &M, Expected<Options> Settings,
              function_ref<Error(Options &, Selection &, Frontend &)> Use) {
  IRFrontend Source(M);
  std::unique_ptr<Selection> Lists;
  Error Failure = Settings ? Selection::create(*Settings).moveInto(Lists)
                           : Settings.takeError();
  if (!Failure) {
    Failure = Use(*Settings, *Lists, Source);
    for (const Finding &Doubt : Lists->takeFindings())
      Source.warn(Doubt);
  }
  if (Failure)
    M.getContext().emitError("cygnet: " + toString(std::move(Failure)));
}

static HookRequest findHookRequest(const Module &M, const Options &Settings) {
  for (const Function &F : M) {
    StringRef Hook = F.getFnAttribute(StockLateEntry).getValueAsString();
    if (isHookName(Hook))
      return Hook == BareHook ? HookRequest::Bare : HookRequest::AfterInlining;
  }
  return Settings.AfterInlining ? HookRequest::AfterInlining
                                : HookRequest::BeforeInlining;
}

static void warnOfSourceRules(const Module &M, Selection &Lists,
                              Frontend &Source) {
  if (!isFortran(M) || !M.debug_compile_units().empty())
    return;
  for (const Rule &Each : Lists.rules().rules())
    if (Each.About == Subject::Source)
      return Source.warn(
          Each.finding("source rules match nothing here, as Flang names no "
                       "files without debug information",
                       "compile with -g"));
}

static void instrumentFromIR(Module &M, Expected<Options> Parsed) {
  withSelection(M, std::move(Parsed),
                [&](Options &Settings, Selection &Lists, Frontend &Source) {
                  warnOfSourceRules(M, Lists, Source);
                  return instrument(M, {Settings, findHookRequest(M, Settings)},
                                    Lists, Source);
                });
}

namespace {
template <typename Derived> struct RequiredPass : PassInfoMixin<Derived> {
  static bool isRequired() { return true; }
};

struct InstrumentPass : RequiredPass<InstrumentPass> {
  std::string Arguments;

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) const {
    instrumentFromIR(M, Options::parseJoined(Arguments));
    insertDeferred(M);
    return PreservedAnalyses::none();
  }
};

struct SelectPass : RequiredPass<SelectPass> {
  std::string Arguments;

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) const {
    withSelection(
        M, Options::parseJoined(Arguments),
        [&](Options &, Selection &Lists, Frontend &Source) {
          std::vector<Decision> All = describeFunctions(M, Source);
          decideCounters(M, All, Lists, Section::LLVM, Source);
          for (Decision &Each : All) {
            Each.Choice = Lists.decide(Each.Facts.Who, Section::Hooks);
            if (!Each.isSelected() || !Each.Facts.NeverBecause.empty()) {
              Each.reject("");
              markDecision(Each);
            }
          }
          return Error::success();
        });
    return PreservedAnalyses::none();
  }
};

struct AfterInliningPass : RequiredPass<AfterInliningPass> {
  static PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    return insertDeferred(M) ? PreservedAnalyses::none()
                             : PreservedAnalyses::all();
  }
};
} // namespace

/// The text between the brackets of `Pass<...>`, if \p Text names \p Pass.
static std::optional<std::string> argumentsOf(StringRef Text, StringRef Pass) {
  if (Text.consume_front(Pass) &&
      (Text.empty() || (Text.consume_front("<") && Text.consume_back(">"))))
    return Text.str();
  return std::nullopt;
}

void registerPasses(PassBuilder &Builder) {
  Builder.registerPipelineParsingCallback(
      [](StringRef Text, ModulePassManager &Passes,
         ArrayRef<PassBuilder::PipelineElement>) {
        if (auto Arguments = argumentsOf(Text, "cygnet"))
          Passes.addPass(InstrumentPass{{}, *Arguments});
        else if (auto Arguments = argumentsOf(Text, "cygnet-select"))
          Passes.addPass(SelectPass{{}, *Arguments});
        else
          return false;
        return true;
      });
  Builder.registerOptimizerLastEPCallback(
      [](ModulePassManager &Passes, auto...) {
        Passes.addPass(AfterInliningPass());
      });
}

void runBeforeFirstPass(PassBuilder &Builder,
                        std::function<void(Module &)> Run) {
  PassInstrumentationCallbacks *Callbacks =
      Builder.getPassInstrumentationCallbacks();
  if (!Callbacks)
    return;
  Callbacks->registerBeforeNonSkippedPassCallback(
      [Run = std::move(Run)](StringRef, const Any &Unit) mutable {
        if (const auto *M = Run ? any_cast<const Module *>(&Unit) : nullptr)
          std::exchange(Run, nullptr)(const_cast<Module &>(**M));
      });
}

void registerWithoutFrontend(PassBuilder &Builder,
                             ArrayRef<std::string> Arguments) {
  auto IsDefaultPipeline = std::make_shared<bool>(false);
  Builder.registerPipelineStartEPCallback(
      [=](ModulePassManager &, auto...) { *IsDefaultPipeline = true; });
  runBeforeFirstPass(Builder, [=, Arguments = Arguments.vec()](Module &M) {
    if (*IsDefaultPipeline && (isFortran(M) || !Arguments.empty()))
      instrumentFromIR(M, Options::parse(Arguments));
  });
}

} // namespace cygnet
