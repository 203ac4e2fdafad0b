//===- Dependencies.h - Lists in dependency files -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A changed list must rebuild its objects, but a plugin cannot add a file to
// what `-MD` writes. Dependency collectors do listen for `__has_include`, so
// this pretends that the source asked for each list.
//
// If a collector does not hear of a list, it is an error.
// Test: test/plugin/internals/dependencies.test
//===----------------------------------------------------------------------===//

#ifndef CYGNET_CLANG_PLUGIN_INTERNALS_DEPENDENCIES_H
#define CYGNET_CLANG_PLUGIN_INTERNALS_DEPENDENCIES_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace clang {
class CompilerInstance;
} // namespace clang

namespace cygnet {

/// Names \p Path in the dependency file, if the compile writes one.
llvm::Error addDependency(clang::CompilerInstance &Compiler,
                          llvm::StringRef Path);

} // namespace cygnet

#endif // CYGNET_CLANG_PLUGIN_INTERNALS_DEPENDENCIES_H
