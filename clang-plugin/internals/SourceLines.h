//===- SourceLines.h - Lines without debug information --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A profile names an OpenMP region by the line of its directive, which only
// debug locations carry into the IR. This turns on the location tracking that
// `-Rpass` uses. It writes no DWARF.
//
// If the module then has no locations, it is an error.
// Test: test/plugin/internals/source-lines.c
//===----------------------------------------------------------------------===//

#ifndef CYGNET_CLANG_PLUGIN_INTERNALS_SOURCELINES_H
#define CYGNET_CLANG_PLUGIN_INTERNALS_SOURCELINES_H

#include "llvm/Support/Error.h"

namespace clang {
class CodeGenOptions;
} // namespace clang

namespace llvm {
class Module;
} // namespace llvm

namespace cygnet {

/// Call this before the code generator is initialised.
void trackSourceLines(clang::CodeGenOptions &CodeGen);

/// Checks that Clang tracked lines in \p M, if it was asked to.
llvm::Error checkSourceLines(const clang::CodeGenOptions &CodeGen,
                             const llvm::Module &M);

} // namespace cygnet

#endif // CYGNET_CLANG_PLUGIN_INTERNALS_SOURCELINES_H
