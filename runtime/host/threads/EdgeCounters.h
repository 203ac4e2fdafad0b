//===- EdgeCounters.h - Counters that compiled code adds to ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_THREADS_EDGECOUNTERS_H
#define CYGNET_HOST_THREADS_EDGECOUNTERS_H

#include "host/threads/Fibers.h"
#include "host/threads/ThreadLife.h"
#include "host/tree/Tree.h"

namespace cygnet::runtime {

/// Adds to the first counter of \p Record on the calling thread's path. The
/// amount counts as calls of the annex, which thus gets an edge that compiled
/// code can follow by itself.
inline void addThroughEdge(format::Tag Record, uint64_t Amount) {
  auto Kind = static_cast<uint8_t>(Record);
  if (Context::current().followEdge(layout::annexId(Kind), Amount))
    return;
  // At the memory limit, a caller that has the annex keeps the total whole.
  for (Node *Path = currentNode(); Path; Path = Path->Parent)
    if (Node *Annex = findAnnex(*Path, Kind))
      return countWithoutEdge(*Path, *Annex, Amount);
}

} // namespace cygnet::runtime

#endif // CYGNET_HOST_THREADS_EDGECOUNTERS_H
