//===- Roots.h - Probes for programs with context roots -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// With context roots, only the calls beneath a root are collected. Outside the
// roots, the thread's current row has layout::UncollectedBit set in its
// address, and probes test that bit first. With `root:serve`:
//
//   serve:  Row = begin_entry(Site)
//           Parent = Thread.Current, Thread.Current = Row
//           ...
//           Thread.Current = Parent
//
//   parse:  if (!(Thread.Current & UncollectedBit))
//             the path probe of PathProbe.h
//===----------------------------------------------------------------------===//

#ifndef CYGNET_EMIT_PATH_ROOTS_H
#define CYGNET_EMIT_PATH_ROOTS_H

#include "emit/placement/Boundaries.h"
#include "plan/Plan.h"
#include "llvm/IR/IRBuilder.h"

namespace cygnet {

void insertRootProbe(llvm::Function &F, BoundaryFinder &Finder,
                     const Plan &Planned);

/// Makes \p F jump to a copy of itself while the thread collects, and returns
/// the copy. Outside the roots, \p F keeps its registers and its tail calls.
/// \p EmitTest emits the test of whether the thread collects.
llvm::Function &
forwardToCopy(llvm::Function &F,
              llvm::function_ref<llvm::Value *(llvm::IRBuilder<> &)> EmitTest);

/// Tells the runtime, before `main`, to collect beneath context roots only.
void announceRoots(llvm::Module &M);

} // namespace cygnet

#endif // CYGNET_EMIT_PATH_ROOTS_H
