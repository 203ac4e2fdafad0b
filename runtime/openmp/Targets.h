//===- Targets.h - The task of a nowait directive -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_OPENMP_TARGETS_H
#define CYGNET_OPENMP_TARGETS_H

#include "host/tree/Node.h"

namespace cygnet::runtime {

/// If \p Directive, which begins beneath \p Caller, has `nowait`, moves the
/// directive's task to the node \p Directive. Unlike a task of the user's, that
/// task has no node of its own.
void adoptTargetTask(const Node *Caller, Node *Directive, int64_t Device);

} // namespace cygnet::runtime

#endif // CYGNET_OPENMP_TARGETS_H
