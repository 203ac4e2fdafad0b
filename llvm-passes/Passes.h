//===- Passes.h - Cygnet's passes -----------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//   cygnet-plan<OPTIONS>    plans, and inserts what belongs before inlining
//   cygnet-insert-late      inserts the probes that waited for inlining
//   cygnet<OPTIONS>         does both, one after the other
//   cygnet-withdraw         in an LTO link, makes the probes wait once more
//   cygnet-select<OPTIONS>  only marks what other passes must leave alone
//
// For example:
//
//   opt -load-pass-plugin=cygnet-passes-19.so
//       -passes='cygnet-plan<profile>,cgscc(inline),cygnet-insert-late'
//===----------------------------------------------------------------------===//

#ifndef CYGNET_PASSES_H
#define CYGNET_PASSES_H

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/PassManager.h"
#include <functional>
#include <string>
#include <vector>

namespace cygnet {

/// A pass that takes Cygnet's options, and that `optnone` and
/// `-opt-bisect-limit` do not skip. Each pass's name() is its name in a
/// pipeline, so that every flag and report of LLVM's calls it the same.
template <typename PassT>
class PassWithOptions : public llvm::PassInfoMixin<PassT> {
public:
  explicit PassWithOptions(std::vector<std::string> Arguments)
      : Arguments(std::move(Arguments)) {}

  static bool isRequired() { return true; }

  void printPipeline(llvm::raw_ostream &OS,
                     llvm::function_ref<llvm::StringRef(llvm::StringRef)>) {
    OS << PassT::name();
    if (!Arguments.empty())
      OS << '<' << llvm::join(Arguments, ";") << '>';
  }

protected:
  std::vector<std::string> Arguments;
};

class PlanPass : public PassWithOptions<PlanPass> {
public:
  /// The Clang plugin has read the options itself and has an AST, so it passes
  /// \p RunInFrontend, which does the pass's work.
  explicit PlanPass(std::vector<std::string> Arguments,
                    std::function<void(llvm::Module &)> RunInFrontend = nullptr)
      : PassWithOptions(std::move(Arguments)),
        RunInFrontend(std::move(RunInFrontend)) {}

  static llvm::StringRef name() { return "cygnet-plan"; }
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &);

private:
  std::function<void(llvm::Module &)> RunInFrontend;
};

class InsertLatePass : public llvm::PassInfoMixin<InsertLatePass> {
public:
  static llvm::StringRef name() { return "cygnet-insert-late"; }
  static bool isRequired() { return true; }
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &);
};

class WithdrawPass : public llvm::PassInfoMixin<WithdrawPass> {
public:
  static llvm::StringRef name() { return "cygnet-withdraw"; }
  static bool isRequired() { return true; }
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &);
};

class InstrumentPass : public PassWithOptions<InstrumentPass> {
public:
  using PassWithOptions::PassWithOptions;

  static llvm::StringRef name() { return "cygnet"; }
  llvm::PreservedAnalyses run(llvm::Module &M,
                              llvm::ModuleAnalysisManager &Analyses);
};

class SelectPass : public PassWithOptions<SelectPass> {
public:
  using PassWithOptions::PassWithOptions;

  static llvm::StringRef name() { return "cygnet-select"; }
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &);
};

} // namespace cygnet

#endif // CYGNET_PASSES_H
