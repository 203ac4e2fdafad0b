//===- Annexes.cpp - Figures that few nodes have --------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/tree/Annexes.h"
#include "host/tree/Fibers.h"
#include "host/tree/ThreadLife.h"
#include "host/tree/Tree.h"

namespace cygnet::runtime {

void addBytes(uint64_t Bytes) {
  if (Context::current().callFrequentCallee(layout::BytesId, Bytes))
    return;
  Node *Call = currentNode();
  Node *Annex = Call ? &findCallee(*Call, BytesAnnex.Site) : nullptr;
  if (!Annex || Annex->Site != &BytesAnnex)
    return;
  if (mustAlwaysMiss(*Call))
    record(Annex->slowCalls(), Bytes);
  else
    countMiss(*Call, *Annex, Bytes);
}

void blame(Thread &Sampled, Node &Culprit, Sample Taken) {
  Node &Own = copyPath(Sampled.Paths, Culprit);
  // At the memory limit, the annex may be that of another node.
  if (Node &Annex = findCallee(Own, BlameAnnex.Site);
      Annex.Parent == &Own && Annex.Site == &BlameAnnex)
    addSample(Annex, Taken);
}

} // namespace cygnet::runtime
