//===- Roots.h - Probes for programs with context roots -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// With context roots, only the calls beneath a root are collected. Outside the
// roots, the thread's current row has layout::UncollectedBit set in its
// address, and probes test that bit first. With `root:serve`:
//
//   serve:  Parent = Thread.Current
//           Thread.Current = enter_root(Site)
//           ...
//           Thread.Current = Parent
//
//   parse:  if (!(Thread.Current & UncollectedBit))
//             the path probe of PathProbe.h
//===----------------------------------------------------------------------===//

#ifndef CYGNET_EMIT_ROOTS_H
#define CYGNET_EMIT_ROOTS_H

#include "emit/placement/Boundaries.h"
#include "plan/Plan.h"
#include "llvm/IR/IRBuilder.h"

namespace cygnet {

/// Emits the test of whether calls beneath \p Row are collected.
llvm::Value *emitIsCollecting(llvm::IRBuilder<> &Builder, llvm::Value *Row);

void insertRootProbe(llvm::Function &F, BoundaryFinder &Finder,
                     const Plan &Planned);

/// Inserts a path probe that only runs while the thread collects.
void insertProbeUnderRoots(llvm::Function &F, BoundaryFinder &Finder,
                           const Plan &Planned);

/// Makes \p F jump to a copy of itself while the thread collects, and returns
/// the copy. Outside the roots, \p F keeps its registers and its tail calls.
llvm::Function &forwardToCopy(llvm::Function &F);

/// Tells the runtime, before `main`, to collect beneath context roots only.
void announceRoots(llvm::Module &M);

} // namespace cygnet

#endif // CYGNET_EMIT_ROOTS_H
