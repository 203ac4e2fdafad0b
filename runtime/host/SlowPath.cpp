//===- SlowPath.cpp - What probes call when a row cannot answer -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "cygnet/EntryPoints.h"
#include "host/process/Process.h"
#include "host/threads/Fibers.h"
#include "host/threads/ThreadLife.h"
#include "host/tree/Tree.h"

using namespace cygnet;
using namespace cygnet::runtime;

layout::ThreadSlots *CYGNET_ENTRY(find_slots)() { return &threadSlots(); }

/// The place of a callee where no call is collected.
static Context placeWithoutNode() {
  // The time of a root's uncollected entry stays with that root.
  Context Place = Context::current();
  return Place.node() ? Place : Context::suspended();
}

static Context countCall(Node &Caller, Node &Callee) {
  noticeFiber(Caller, Callee);
  countWithoutEdge(Caller, Callee);
  // Counting the miss may have moved the caller's row.
  Context::of(Caller).makeCurrent();
  return Context::of(Callee);
}

[[gnu::noinline]] static Context miss(const layout::Site &Site) {
  noticeFork();
  Node *Caller = currentNode();
  return Caller ? countCall(*Caller, findCallee(*Caller, Site))
                : placeWithoutNode();
}

static Context findAndCountCall(const layout::Site &Site) {
  Context Callee = Context::current().followEdge(Site.Id);
  return Callee ? Callee : miss(Site);
}

layout::Edge *CYGNET_ENTRY(count)(const layout::Site *Site) {
  return findAndCountCall(*Site).forProbe();
}

layout::Edge *CYGNET_ENTRY(enter)(const layout::Site *Site) {
  Context Callee = findAndCountCall(*Site);
  Context Caller = Context::current();
  Callee.makeCurrent();
  return Caller.forProbe();
}

layout::Edge *CYGNET_ENTRY(before_switch)() {
  announceSwitch();
  return Context::current().forProbe();
}

void CYGNET_ENTRY(after_switch)(layout::Edge *Row) {
  returnToStack(Context::fromProbe(Row));
}
