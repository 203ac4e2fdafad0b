//===- Attributes.h - Changes to functions' attributes --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_EMIT_ATTRIBUTES_H
#define CYGNET_EMIT_ATTRIBUTES_H

#include "plan/Plan.h"
#include "llvm/IR/Function.h"

namespace cygnet {

/// Records \p Mark on \p F, and withdraws Clang's own request for hooks.
void markDecision(llvm::Function &F, DecisionMark Mark);

/// Keeps Cygnet and PGO out of a function that Cygnet made.
void markAsGenerated(llvm::Function &F);

/// Removes the attributes which promise that \p F, or a function that calls it,
/// has no side effects. Otherwise the optimiser could drop a call and its probe
/// with it.
void admitSideEffects(llvm::Function &F);

} // namespace cygnet

#endif // CYGNET_EMIT_ATTRIBUTES_H
