//===- CodeGenerator.h - Finding Clang's code generator -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Only the code generator knows the declaration behind every function that it
// emitted, but Clang does not give it to plugins. This finds it among the AST
// consumers, through a private member and the vtable of a private class. That
// needs no RTTI, which LLVM is built without by default.
//
// If that fails in a compile that emits code, it is an error.
// Test: test/plugin/internals/code-generator.test
//===----------------------------------------------------------------------===//

#ifndef CYGNET_CLANG_PLUGIN_INTERNALS_CODEGENERATOR_H
#define CYGNET_CLANG_PLUGIN_INTERNALS_CODEGENERATOR_H

#include "llvm/Support/Error.h"

namespace clang {
class CodeGenerator;
class CompilerInstance;
} // namespace clang

namespace cygnet {

/// Returns the code generator, or null in a compile that emits no code.
llvm::Expected<clang::CodeGenerator *>
findCodeGenerator(clang::CompilerInstance &Compiler);

} // namespace cygnet

#endif // CYGNET_CLANG_PLUGIN_INTERNALS_CODEGENERATOR_H
