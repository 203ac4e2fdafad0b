//===- SlowPath.cpp - What probes call when a row cannot answer -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "cygnet/EntryPoints.h"
#include "host/tree/Roots.h"
#include "host/tree/ThreadLife.h"
#include "host/tree/Tree.h"

using namespace cygnet;
using namespace cygnet::runtime;

layout::ThreadSlots *CYGNET_ENTRY(find_slots)() { return &threadSlots(); }

layout::Edge *CYGNET_ENTRY(miss)(const layout::Site *Site) {
  Node *Caller = currentNode();
  if (!Caller) {
    // The time of a root's uncollected entry stays with that root.
    Context Place = Context::current();
    return (Place.node() ? Place : Context::suspended()).forProbe();
  }
  Node &Callee = findCallee(*Caller, *Site);
  countMiss(*Caller, Callee);
  // Counting the miss may have moved the caller's row.
  Context::of(*Caller).makeCurrent();
  return Context::of(Callee).forProbe();
}

layout::Edge *CYGNET_ENTRY(enter_root)(const layout::Site *Site) {
  return enterRoot(*Site).forProbe();
}

void CYGNET_ENTRY(use_roots)() { collectBeneathRootsOnly(); }
