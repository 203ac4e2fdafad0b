//===- RunLength.h - Estimating how long a function runs ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_FACTS_RUNLENGTH_H
#define CYGNET_FACTS_RUNLENGTH_H

namespace llvm {
class Function;
} // namespace llvm

namespace cygnet {

/// Estimates the instructions on the shortest way from the start of \p F to a
/// return. If there is no such way, this returns the largest number.
unsigned estimateShortestRun(const llvm::Function &F);

/// Returns whether \p F makes a call after which it may still return.
bool needsFrame(const llvm::Function &F);

} // namespace cygnet

#endif // CYGNET_FACTS_RUNLENGTH_H
