//===- FreeAST.h - Freeing the AST after planning -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// To save memory, Clang frees the AST before it runs any pass. `cygnet-plan`
// still needs the AST, so Cygnet keeps it, and frees it itself once the pass
// has run. Clang has no function that frees the AST, so Clang's two steps are
// repeated here.
//
// If the AST's memory is still in use afterwards, it is an error.
// Test: test/plugin/internals/free-ast.test
//===----------------------------------------------------------------------===//

#ifndef CYGNET_CLANG_PLUGIN_INTERNALS_FREEAST_H
#define CYGNET_CLANG_PLUGIN_INTERNALS_FREEAST_H

#include "llvm/Support/Error.h"

namespace clang {
class CompilerInstance;
} // namespace clang

namespace cygnet {

/// Keeps the AST alive while passes run. Returns whether Clang would have freed
/// it.
bool retainAST(clang::CompilerInstance &Compiler);

/// Nothing may use a declaration or a type after this.
llvm::Error freeAST(clang::CompilerInstance &Compiler);

} // namespace cygnet

#endif // CYGNET_CLANG_PLUGIN_INTERNALS_FREEAST_H
