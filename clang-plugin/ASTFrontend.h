//===- ASTFrontend.h - Source facts from Clang's AST ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_CLANG_PLUGIN_ASTFRONTEND_H
#define CYGNET_CLANG_PLUGIN_ASTFRONTEND_H

#include "placement/Frontend.h"
#include "selection/Selection.h"
#include "clang/Basic/SourceLocation.h"

namespace clang {
class CodeGenerator;
class CompilerInstance;
class Decl;
class FunctionDecl;
} // namespace clang

namespace cygnet {

class ASTFrontend final : public Frontend {
public:
  ASTFrontend(clang::CompilerInstance &Compiler,
              clang::CodeGenerator *Generator, const Selection &Lists);

  std::optional<SourceFacts> describe(llvm::StringRef Symbol) override;
  Identity describeGenerated(const llvm::Function &F) override;
  std::string recordedPath(llvm::StringRef Path) override;
  void warn(const Finding &InList) override;
  void warn(const llvm::Function *Where, const llvm::Twine &Message) override;

  /// Valid once the main file is entered.
  const std::string &mainFile();

private:
  Identity identify(llvm::StringRef Symbol, const clang::Decl *Written);
  void addNames(Identity &Who, const clang::FunctionDecl &Function) const;
  /// Lists a constructor's or destructor's variants in \p Who. False if the one
  /// named first only calls another.
  bool addVariants(Identity &Who, const clang::FunctionDecl &Function) const;
  clang::SourceLocation locate(const Finding &InList);

  clang::CompilerInstance &Compiler;
  clang::CodeGenerator *Generator;
  std::string Directory;
  std::string MainFile;
  bool NeedsNames;
  bool NeedsParameters;
  llvm::StringMap<llvm::StringRef> ListTexts;
  llvm::StringMap<clang::FileID> ListFiles;
};

/// An ordinary Clang error.
void reportError(clang::CompilerInstance &Compiler, llvm::Error Failure);

} // namespace cygnet

#endif // CYGNET_CLANG_PLUGIN_ASTFRONTEND_H
