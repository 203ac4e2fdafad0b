//===- Pipeline.h - Cygnet in LLVM's pass pipelines -----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_PIPELINE_H
#define CYGNET_PIPELINE_H

#include "Passes.h"
#include "llvm/Support/Error.h"

namespace llvm {
class PassBuilder;
} // namespace llvm

namespace cygnet {

/// The name by which both plugins are known to LLVM and Clang.
inline constexpr char PluginName[] = "cygnet";

/// Makes the passes' names known, and adds `cygnet-insert-late` to the end of
/// the default pipelines. Doing so twice is harmless.
void registerPasses(llvm::PassBuilder &Builder);

/// Makes LTO's pipelines insert the profiler's probes after their own inlining.
void registerForLinker(llvm::PassBuilder &Builder);

/// Runs \p Pass once before the first pass, if \p ShouldRun accepts the module.
///
/// No extension point is early enough: at -O0, LLVM lowers PGO counters before
/// the first one, and the first step of a split compile runs none at all. So an
/// instrumentation callback runs \p Pass, in a pass manager of its own. This
/// fails if \p Builder takes no such callbacks.
llvm::Error runBeforeFirstPass(
    llvm::PassBuilder &Builder, PlanPass Pass,
    std::function<bool(const llvm::Module &)> ShouldRun = nullptr);

/// Returns whether `-print-pipeline-passes` is on, under which no pass runs.
bool onlyPrintsPipeline();

/// Adds `cygnet-plan` to a default pipeline that has no frontend plugin, as
/// Flang's has none. With no \p Arguments, it only runs on Fortran modules.
void registerWithoutFrontend(llvm::PassBuilder &Builder,
                             const std::vector<std::string> &Arguments);

} // namespace cygnet

#endif // CYGNET_PIPELINE_H
