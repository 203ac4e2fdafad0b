//===- OverflowEdges.h - Edges that have no place in a row ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A row has one place for each function, and a dispatcher may have thousands of
// callees. The calls that cannot use a row have edges in a hash table of their
// thread's, which a probe's slow path searches first. The RowOwner of such an
// edge is its caller.
//
// A full table is not copied. Its edges keep their counts, and each call gets a
// new edge in the next table.
//
// The stubs in host/arch/X86_64.cpp search the table too, so they know its hash
// and the places of its first two fields.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_TREE_OVERFLOWEDGES_H
#define CYGNET_HOST_TREE_OVERFLOWEDGES_H

#include "cygnet/Layout.h"
#include "host/tree/Node.h"

namespace cygnet::runtime {

class OverflowTable {
public:
  /// Returns the open edge from \p Caller to the site \p Id, or null.
  layout::Edge *find(const void *Caller, uint64_t Id) const {
    for (uint64_t Index = startOf(Caller, Id);; ++Index) {
      layout::Edge &Call = Edges[Index & Mask];
      if (loadProbeField(Call.Key) == layout::keyOf(Id) &&
          loadProbeField(Call.RowOwner) == Caller)
        return &Call;
      if (!loadProbeField(Call.Child))
        return nullptr;
    }
  }

  /// Returns the edge from \p Caller to \p Callee, which may be closed, or else
  /// an empty one. Returns null at the memory limit.
  static layout::Edge *findPlace(Node &Caller, const Node &Callee);

private:
  static uint64_t startOf(const void *Caller, uint64_t Id) {
    return layout::keyOf(Id) +
           reinterpret_cast<uintptr_t>(Caller) / sizeof(Node);
  }
  static OverflowTable *createAfter(const OverflowTable *Full);

  /// One spare edge follows these, and stays empty.
  layout::Edge *Edges;
  uint64_t Mask;
  /// This stays under half of the edges, so that each search ends.
  Shared<uint64_t> Claims;
};

/// The calling thread's table, or null until findPlace has run on this thread.
extern __attribute__((visibility("hidden"),
                      tls_model("initial-exec"))) __thread const OverflowTable *
    CallersOverflow asm("__cygnet_overflow_table");

} // namespace cygnet::runtime

#endif // CYGNET_HOST_TREE_OVERFLOWEDGES_H
