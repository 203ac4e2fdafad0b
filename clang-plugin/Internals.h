//===- Internals.h - Each reach into Clang's internals --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Clang's plugin interface offers none of these. test/plugin has a test for
// each, which fails when it stops working.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_CLANG_PLUGIN_INTERNALS_H
#define CYGNET_CLANG_PLUGIN_INTERNALS_H

#include "llvm/ADT/StringRef.h"

namespace clang {
class CodeGenerator;
class CompilerInstance;
} // namespace clang

namespace cygnet {

/// The code generator of this compile, or null if it makes no code. Only it
/// knows the declaration behind every emitted function.
clang::CodeGenerator *findCodeGenerator(clang::CompilerInstance &Compiler);

/// Makes Clang forget `-fprofile-list`, which leaves every verdict to Cygnet.
void emptyProfileList(clang::CompilerInstance &Compiler);

/// Names \p Path in the `-MD` dependency file.
void addDependency(clang::CompilerInstance &Compiler, llvm::StringRef Path);

/// Frees the AST as `-clear-ast-before-backend` would have, had Cygnet not
/// needed it for a moment longer.
void freeAST(clang::CompilerInstance &Compiler);

} // namespace cygnet

#endif // CYGNET_CLANG_PLUGIN_INTERNALS_H
