//===- ClangCounters.h - Clang's PGO counters in the IR -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Under `-fprofile-instr-generate`, Clang emits counters and coverage records
// before any pass runs. For `static void f(void)` in a.c, they are:
//
//   @__profn_a.c_f = "a.c:f"                   ; holds the PGO name
//   @__covrec_HASHu = { HASH, ... }            ; HASH is that of the PGO name
//   call @llvm.instrprof.increment(ptr @__profn_a.c_f, ...)
//===----------------------------------------------------------------------===//

#ifndef CYGNET_FACTS_CLANGCOUNTERS_H
#define CYGNET_FACTS_CLANGCOUNTERS_H

#include "llvm/IR/Instruction.h"
#include "llvm/IR/Module.h"

namespace cygnet {

bool isClangCounter(const llvm::Instruction &I);

/// Returns the PGO names of the functions that have a coverage record but no
/// code, such as unused inline functions.
llvm::SmallVector<llvm::StringRef>
findUnemittedFunctions(const llvm::Module &M);

llvm::StringRef symbolOfPGOName(llvm::StringRef PGOName);

/// Returns the coverage records of the function whose PGO name has \p NameHash.
/// Nothing in the IR refers to a record, so this rebuilds Clang's name for it.
/// clang-plugin/internals/CoverageRecords.h checks that the names still fit.
llvm::SmallVector<llvm::GlobalVariable *, 2>
findCoverageRecords(llvm::Module &M, uint64_t NameHash);

} // namespace cygnet

#endif // CYGNET_FACTS_CLANGCOUNTERS_H
