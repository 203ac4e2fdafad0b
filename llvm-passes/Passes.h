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

enum class PassKind : uint8_t {
  Plan,
  InsertLate,
  Instrument,
  Withdraw,
  Select
};

struct PassSyntax {
  llvm::StringLiteral Name;
  bool TakesOptions;
};

/// How a pipeline spells each PassKind, in order.
inline constexpr PassSyntax PassTable[] = {{"cygnet-plan", true},
                                           {"cygnet-insert-late", false},
                                           {"cygnet", true},
                                           {"cygnet-withdraw", false},
                                           {"cygnet-select", true}};

/// Does the work of a pass without an AST. Returns whether \p M may have
/// changed.
bool runPass(PassKind Kind, llvm::Module &M,
             llvm::ModuleAnalysisManager &Analyses,
             llvm::ArrayRef<std::string> Arguments);

/// A pass that `optnone` and `-opt-bisect-limit` do not skip. Its name() is its
/// name in a pipeline, so that every flag and report of LLVM's calls it the
/// same. LLVM needs that function to be static, so each pass is a type of its
/// own.
template <PassKind Kind>
class NamedPass : public llvm::PassInfoMixin<NamedPass<Kind>> {
public:
  static constexpr PassSyntax Spelling = PassTable[static_cast<size_t>(Kind)];

  /// The Clang plugin has read the options itself and has an AST, so it passes
  /// \p RunInFrontend, which does the pass's work.
  explicit NamedPass(
      std::vector<std::string> Arguments = {},
      std::function<void(llvm::Module &)> RunInFrontend = nullptr)
      : Arguments(std::move(Arguments)),
        RunInFrontend(std::move(RunInFrontend)) {}

  static llvm::StringRef name() { return Spelling.Name; }
  static bool isRequired() { return true; }

  llvm::PreservedAnalyses run(llvm::Module &M,
                              llvm::ModuleAnalysisManager &Analyses) {
    if (RunInFrontend)
      RunInFrontend(M);
    else if (!runPass(Kind, M, Analyses, Arguments))
      return llvm::PreservedAnalyses::all();
    return llvm::PreservedAnalyses::none();
  }

  void printPipeline(llvm::raw_ostream &OS,
                     llvm::function_ref<llvm::StringRef(llvm::StringRef)>) {
    OS << name();
    if (!Arguments.empty())
      OS << '<' << llvm::join(Arguments, ";") << '>';
  }

private:
  std::vector<std::string> Arguments;
  std::function<void(llvm::Module &)> RunInFrontend;
};

using PlanPass = NamedPass<PassKind::Plan>;

} // namespace cygnet

#endif // CYGNET_PASSES_H
