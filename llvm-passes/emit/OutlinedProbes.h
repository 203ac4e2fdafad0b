//===- OutlinedProbes.h - Probes that wait out inlining -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A function that is probed before inlining takes its probe into each caller. A
// generated function may so get thousands, which would slow the optimiser and
// the code generator down many times over. So such a probe starts as calls of
// helpers. After inlining, these are expanded, except in a function that has
// very many.
//
// An unoptimised function keeps the calls too. LLVM 22 ends the prologue at the
// first branch, and a debugger would stop there, before the arguments are in
// the frame.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_EMIT_OUTLINEDPROBES_H
#define CYGNET_EMIT_OUTLINEDPROBES_H

#include "emit/Emitter.h"

namespace cygnet {

/// Emits a call of a new helper whose body \p Enter emits, and returns the two
/// rows that \p Enter gave.
Emitter::State emitOutlinedEntry(
    llvm::IRBuilder<> &Builder,
    llvm::function_ref<Emitter::State(llvm::IRBuilder<> &)> Enter);

/// Emits a call of a helper that makes \p Row the thread's current row.
void emitOutlinedStore(llvm::IRBuilder<> &Builder, llvm::Value *Row);

/// Inlines the helpers into each optimised function that has few calls of them.
/// Returns whether anything changed.
bool expandOutlinedProbes(llvm::Module &M);

} // namespace cygnet

#endif // CYGNET_EMIT_OUTLINEDPROBES_H
