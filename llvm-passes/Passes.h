//===- Passes.h - Cygnet in LLVM's pass pipelines -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//   opt -load-pass-plugin=cygnet-passes-19.so -passes='cygnet<list=app.list>'
//   opt ... -passes='cygnet-select<list=app.list>,pgo-instr-gen'
//===----------------------------------------------------------------------===//

#ifndef CYGNET_PASSES_H
#define CYGNET_PASSES_H

#include "llvm/ADT/ArrayRef.h"
#include <functional>
#include <string>

namespace llvm {
class Module;
class PassBuilder;
} // namespace llvm

namespace cygnet {

/// Makes `cygnet` and `cygnet-select` known, and adds the pass that carries out
/// plans after inlining. Doing so twice is harmless.
void registerPasses(llvm::PassBuilder &Builder);

/// Calls \p Run once, before the first pass. No extension point is as early,
/// and none runs at all in the first step of a split compile.
void runBeforeFirstPass(llvm::PassBuilder &Builder,
                        std::function<void(llvm::Module &)> Run);

/// Instruments in a default pipeline with no frontend plugin, as Flang's is.
/// With no \p Arguments, only Fortran modules are touched.
void registerWithoutFrontend(llvm::PassBuilder &Builder,
                             llvm::ArrayRef<std::string> Arguments);

} // namespace cygnet

#endif // CYGNET_PASSES_H
