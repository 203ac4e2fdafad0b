//===- CoverageRecords.h - The names of coverage records ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A function that a list excludes loses its coverage record. Nothing in the IR
// refers to a record, so facts/ClangCounters.h rebuilds the name that Clang
// gives it. This checks those names against the records that Clang made.
//
// If a record cannot be found by its name, it is an error.
// Test: test/plugin/internals/coverage-records.c
//===----------------------------------------------------------------------===//

#ifndef CYGNET_CLANG_PLUGIN_INTERNALS_COVERAGERECORDS_H
#define CYGNET_CLANG_PLUGIN_INTERNALS_COVERAGERECORDS_H

#include "llvm/Support/Error.h"

namespace llvm {
class Module;
} // namespace llvm

namespace cygnet {

llvm::Error checkCoverageRecords(llvm::Module &M);

} // namespace cygnet

#endif // CYGNET_CLANG_PLUGIN_INTERNALS_COVERAGERECORDS_H
