//===- ProcessTree.h - The call tree of one file --------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_MODEL_PROCESSTREE_H
#define CYGNET_COMMAND_MODEL_PROCESSTREE_H

#include "estimate/Estimate.h"
#include "model/Frames.h"

namespace cygnet {

/// Adds up the threads of \p File, with time on their paths and roots scaled.
/// \p Sites has the merged id of each of its sites. Of its threads, by their
/// positions, only those marked in \p IsThreadShown are taken. \p Frames is
/// null for a tree without frames.
CallTree buildProcessTree(const Records &File, const Estimate &Times,
                          llvm::ArrayRef<SiteId> Sites,
                          const std::vector<bool> &IsThreadShown,
                          FrameFinder *Frames);

/// Calls \p Take with the position of each shown thread, and the tree that
/// buildProcessTree would give for that thread alone.
void buildThreadsTrees(const Records &File, const Estimate &Times,
                       llvm::ArrayRef<SiteId> Sites,
                       const std::vector<bool> &IsThreadShown,
                       FrameFinder &Frames,
                       llvm::function_ref<void(size_t, CallTree)> Take);

} // namespace cygnet

#endif // CYGNET_COMMAND_MODEL_PROCESSTREE_H
