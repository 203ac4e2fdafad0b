//===- FirstPass.h - Planning before Clang's first pass -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// `cygnet-plan` needs the IR as Clang emitted it, with the AST still alive, and
// also in the first step of a split compile, which builds no pipeline. Clang
// offers no such moment, so the pass runs from a pass instrumentation callback;
// see runBeforeFirstPass in Pipeline.h.
//
// If the callback cannot be installed or is never called, it is an error.
// Test: test/plugin/internals/first-pass.test
//===----------------------------------------------------------------------===//

#ifndef CYGNET_CLANG_PLUGIN_INTERNALS_FIRSTPASS_H
#define CYGNET_CLANG_PLUGIN_INTERNALS_FIRSTPASS_H

#include "llvm/ADT/ArrayRef.h"
#include <functional>
#include <string>

namespace clang {
class CompilerInstance;
} // namespace clang

namespace llvm {
class Module;
} // namespace llvm

namespace cygnet {

/// Adds Cygnet's passes to the compile, with \p Plan as the work of
/// `cygnet-plan`, which runs once. A compile that ends without it is an error
/// if \p IsNeeded. \p Arguments only appear in printed pipelines.
void planBeforeFirstPass(clang::CompilerInstance &Compiler,
                         llvm::ArrayRef<std::string> Arguments, bool IsNeeded,
                         std::function<void(llvm::Module &)> Plan);

} // namespace cygnet

#endif // CYGNET_CLANG_PLUGIN_INTERNALS_FIRSTPASS_H
