//===- FirstPass.cpp - Planning before Clang's first pass -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "clang-plugin/internals/FirstPass.h"
#include "Pipeline.h"
#include "clang/Basic/DiagnosticFrontend.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace cygnet {

namespace {
/// Reports an error if `cygnet-plan` never ran. Clang tells no AST consumer
/// that the backend has finished, but it does then tell the preprocessor that
/// the main file ended.
class PlanWatchdog final : public PPCallbacks {
public:
  PlanWatchdog(DiagnosticsEngine &Engine, bool IsNeeded)
      : Engine(Engine), IsNeeded(IsNeeded) {}

  /// Returns true on the first call only.
  bool start() { return !std::exchange(HasRun, true); }

  void fail(const Twine &Message) {
    Engine.Report(diag::err_fe_backend_plugin) << ("cygnet: " + Message).str();
  }

  void EndOfMainFile() override {
    if (IsNeeded && !HasRun && !Engine.hasErrorOccurred() &&
        !onlyPrintsPipeline())
      fail("this compile ran no pass, so 'cygnet-plan' could not run and "
           "nothing was instrumented; remove -disable-llvm-passes");
  }

private:
  DiagnosticsEngine &Engine;
  bool IsNeeded;
  bool HasRun = false;
};
} // namespace

void planBeforeFirstPass(CompilerInstance &Compiler,
                         ArrayRef<std::string> Arguments, bool IsNeeded,
                         std::function<void(llvm::Module &)> Plan) {
  auto Owned =
      std::make_unique<PlanWatchdog>(Compiler.getDiagnostics(), IsNeeded);
  PlanWatchdog *Watchdog = Owned.get();
  Compiler.getPreprocessor().addPPCallbacks(std::move(Owned));

  PlanPass Pass(Arguments.vec(),
                [Watchdog, Plan = std::move(Plan)](llvm::Module &M) {
                  if (Watchdog->start())
                    Plan(M);
                });
  Compiler.getCodeGenOpts().PassBuilderCallbacks.emplace_back(
      [Watchdog, Pass = std::move(Pass)](llvm::PassBuilder &Builder) {
        registerPasses(Builder);
        if (llvm::Error Failure = runBeforeFirstPass(Builder, Pass))
          Watchdog->fail(toString(std::move(Failure)));
      });
}

} // namespace cygnet
