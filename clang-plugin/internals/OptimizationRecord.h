//===- OptimizationRecord.h - Records in a split compile ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Both steps of a split compile write their optimisation record to one file, so
// the second would overwrite the verdicts that `cygnet check` reads. No flag
// names the first step's file, so this changes the name in Clang's options:
// `a.opt.yaml` becomes `a.source.opt.yaml`. A name without `.opt.` stays.
//
// If the verdicts are lost all the same, `cygnet check` fails and says so.
// Test: test/plugin/internals/optimization-record.test
//===----------------------------------------------------------------------===//

#ifndef CYGNET_CLANG_PLUGIN_INTERNALS_OPTIMIZATIONRECORD_H
#define CYGNET_CLANG_PLUGIN_INTERNALS_OPTIMIZATIONRECORD_H

namespace clang {
class CodeGenOptions;
} // namespace clang

namespace cygnet {

void keepFirstStepsRecord(clang::CodeGenOptions &CodeGen);

} // namespace cygnet

#endif // CYGNET_CLANG_PLUGIN_INTERNALS_OPTIMIZATIONRECORD_H
