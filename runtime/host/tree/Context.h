//===- Context.h - A thread's place in its call tree ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Probes keep the current place in a thread-local variable. What that variable
// holds, and how a probe gets from it to a callee, is known only to this folder
// and SlowPath. All other code saves, restores and asks a Context:
//
//   Context Before = Context::current();
//   Context::of(BarrierWait).makeCurrent();
//   ...
//   Before.makeCurrent();
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_TREE_CONTEXT_H
#define CYGNET_HOST_TREE_CONTEXT_H

#include "cygnet/EntryPoints.h"
#include "host/tree/EdgeCache.h"
#include "host/tree/EdgePools.h"
#include "host/tree/OverflowEdges.h"

namespace cygnet::runtime {

inline layout::ThreadSlots &threadSlots() { return CYGNET_ENTRY(thread); }

class Context {
public:
  /// This is no place at all, and converts to false.
  constexpr Context() = default;

  static Context of(const Node &Path) { return Context(Path.Row.load()); }
  /// The place of a thread that has not run a probe, or is outside all roots.
  static Context initial() { return Context(InitialRow); }
  /// A place where nothing is collected, with or without roots.
  static Context suspended() { return Context(SuspendedRow); }
  /// A place inside a root's entry where nothing is collected.
  static Context suspendedInRoot() { return Context(nodelessEntryRow()); }
  /// Returns the place of the thread that owns \p Slots. That thread must not
  /// end during the call.
  static Context ofThread(const layout::ThreadSlots &Slots) {
    return Context(loadProbeField(Slots.Current));
  }
  /// The place that a probe has stored.
  static Context fromProbe(layout::Edge *Row) { return Context(Row); }

  static Context current() { return ofThread(threadSlots()); }

  void makeCurrent() const { storeProbeField(threadSlots().Current, Row); }

  /// Makes this place stand for \p Path, also in the frames that have saved it.
  /// Its own node must be one that AlwaysMisses.
  void redirect(Node &Path) const { storeProbeField(Row->RowOwner, &Path); }

  /// Whether calls from here are counted.
  bool collects() const {
    return !(reinterpret_cast<uintptr_t>(Row) & layout::UncollectedBit);
  }
  /// Returns the node on which a sample at this place counts, or null. Inside a
  /// root's entry that is not collected, there is a node though no call is
  /// counted. After a fork, or on a fiber that has moved, the node is in
  /// another tree than the thread's.
  Node *node() const {
    Node *Owner = knownNode();
    return Owner || isOwnerless(Row) ? Owner : recoverOwner(Row);
  }
  /// Like node, but makes no call, and so may return null after a fork.
  Node *knownNode() const {
    return static_cast<Node *>(loadProbeField(Row->RowOwner));
  }

  /// Does what a probe does inline, and adds \p Amount to the first counter of
  /// the callee's annex with the id \p AnnexId, unless that is 0. If the rows
  /// lack an edge for either, it counts nothing, and returns no place.
  Context countInRows(uint64_t SiteId, uint64_t AnnexId,
                      uint64_t Amount) const {
    layout::Edge *Call = edgeInRow(SiteId);
    if (!Call)
      return {};
    Context Callee(loadProbeField(Call->Child));
    if (AnnexId) {
      layout::Edge *Annex = Callee.edgeInRow(AnnexId);
      if (!Annex)
        return {};
      addUninterrupted(Annex->Calls, Amount);
    }
    addUninterrupted(Call->Calls, 1);
    if (!Callee)
      __builtin_unreachable();
    return Callee;
  }

  /// If there is an edge from here to this site, in the row or in the calling
  /// thread's overflow table, this counts calls on it and returns the callee's
  /// place. Otherwise it returns no place.
  Context followEdge(uint64_t SiteId, uint64_t Calls = 1) const {
    layout::Edge *Call = edgeInRow(SiteId);
    if (const OverflowTable *Table = CallersOverflow; !Call && Table)
      Call = Table->find(knownNode(), SiteId);
    if (!Call)
      return {};
    addUninterrupted(Call->Calls, Calls);
    return Context(loadProbeField(Call->Child));
  }

  /// Returns the row, which is how entry points pass a place to a probe.
  layout::Edge *forProbe() const { return Row; }

  explicit operator bool() const { return Row; }
  bool operator==(Context Other) const { return Row == Other.Row; }

private:
  explicit Context(layout::Edge *Row) : Row(Row) {}

  layout::Edge *edgeInRow(uint64_t Id) const {
    layout::Edge *Found = &Row[layout::placeOf(Id)];
    return loadProbeField(Found->Key) == layout::keyOf(Id) ? Found : nullptr;
  }

  layout::Edge *Row = nullptr;
};

} // namespace cygnet::runtime

#endif // CYGNET_HOST_TREE_CONTEXT_H
