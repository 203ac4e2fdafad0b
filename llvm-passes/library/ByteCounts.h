//===- ByteCounts.h - The bytes of allocations and of MPI calls -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_LIBRARY_BYTECOUNTS_H
#define CYGNET_LIBRARY_BYTECOUNTS_H

#include "library/CallFacts.h"
#include "llvm/IR/InstrTypes.h"

namespace cygnet {

/// Surrounds \p Call, which is inside its wrapper, with the code that adds its
/// bytes to the thread's node. Does nothing if \p Callee has no bytes.
void countBytes(llvm::CallInst &Call, const LibraryFunction &Callee);

} // namespace cygnet

#endif // CYGNET_LIBRARY_BYTECOUNTS_H
