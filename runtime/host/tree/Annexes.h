//===- Annexes.h - Figures that few nodes have ----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// An *annex* is a child that stands for no call, and holds a figure of its
// parent. So other nodes pay nothing for that figure, and stopping, resetting
// and forking treat it as they do calls and samples:
//
//   main -- parse -- malloc -- BytesAnnex    Its calls are the bytes asked for.
//        -- update -- [mutex] -- BlameAnnex  Its samples are others' waiting.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_TREE_ANNEXES_H
#define CYGNET_HOST_TREE_ANNEXES_H

#include "host/tree/Threads.h"

namespace cygnet::runtime {

/// Adds to the bytes of the calling thread's node, if it collects.
void addBytes(uint64_t Bytes);

/// Counts a sample of \p Sampled as blame on \p Culprit, which may be in
/// another thread's tree.
void blame(Thread &Sampled, Node &Culprit, Sample Taken);

} // namespace cygnet::runtime

#endif // CYGNET_HOST_TREE_ANNEXES_H
