//===- ClangDiagnostics.h - Cygnet's messages as Clang's own --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Warnings are reported as backend diagnostics, so they obey `-w`, `-Werror`
// and `-Wno-backend-plugin`.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_CLANG_PLUGIN_CLANGDIAGNOSTICS_H
#define CYGNET_CLANG_PLUGIN_CLANGDIAGNOSTICS_H

#include "Diagnostics.h"
#include "selection/RuleSet.h"
#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/StringMap.h"

namespace clang {
class CodeGenerator;
class CompilerInstance;
} // namespace clang

namespace cygnet {

class ClangDiagnostics final : public Diagnostics {
public:
  /// \p Generator is null in a compile that emits no code. \p Rules must
  /// outlive the last warning about a list.
  ClangDiagnostics(clang::CompilerInstance &Compiler,
                   clang::CodeGenerator *Generator, const RuleSet &Rules);

  void warn(const ListWarning &Warning) override;
  void warn(const llvm::Function *F, const llvm::Twine &Message) override;

private:
  /// Loads the list as a source file, so that Clang can show the line.
  clang::SourceLocation locate(const ListWarning &Warning);

  clang::CompilerInstance &Compiler;
  clang::CodeGenerator *Generator;
  llvm::StringMap<llvm::StringRef> ListTexts;
  llvm::StringMap<clang::FileID> ListFiles;
};

/// Reports \p Failure as an ordinary Clang error, unless it is a success.
void reportIfError(clang::CompilerInstance &Compiler, llvm::Error Failure);

} // namespace cygnet

#endif // CYGNET_CLANG_PLUGIN_CLANGDIAGNOSTICS_H
