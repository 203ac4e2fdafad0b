//===- ASTReader.h - Source facts from Clang's AST ------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_CLANG_PLUGIN_ASTREADER_H
#define CYGNET_CLANG_PLUGIN_ASTREADER_H

#include "facts/SourceFacts.h"
#include "selection/Selection.h"

namespace clang {
class CodeGenerator;
class CompilerInstance;
class Decl;
class FunctionDecl;
} // namespace clang

namespace cygnet {

/// Asks the code generator for the declaration behind a symbol. A walk of the
/// AST would miss implicit members, lambdas and outlined regions.
class ASTReader final : public SourceReader {
public:
  ASTReader(clang::CompilerInstance &Compiler, clang::CodeGenerator &Generator,
            const Selection &Lists);

  std::optional<SourceFacts> describe(llvm::StringRef Symbol) override;
  std::string findSystemHeader(llvm::StringRef Symbol) override;
  Identity describeGenerated(llvm::StringRef Symbol) override;
  std::string recordedPath(llvm::StringRef Path) override;

private:
  /// This is only valid once the preprocessor has entered the main file.
  const std::string &mainFile();
  Identity identify(llvm::StringRef Symbol, const clang::Decl *Written);
  void addNames(Identity &Id, const clang::FunctionDecl &Function) const;
  /// Adds the symbols of a constructor's or destructor's other variants to
  /// \p Id. Returns false if \p Id's own variant does nothing but call another
  /// variant.
  bool addVariants(Identity &Id, const clang::FunctionDecl &Function) const;

  clang::CompilerInstance &Compiler;
  clang::CodeGenerator &Generator;
  std::string Directory;
  std::string MainFile;
  bool NeedsNames;
  bool NeedsParameters;
};

} // namespace cygnet

#endif // CYGNET_CLANG_PLUGIN_ASTREADER_H
