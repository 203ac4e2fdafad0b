//===- Roots.cpp - Entering a context root --------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/tree/Roots.h"
#include "host/base/Settings.h"
#include "host/tree/Recording.h"
#include "host/tree/ThreadLife.h"
#include "host/tree/Tree.h"

namespace cygnet::runtime {

using format::SiteFirstEntry;
using format::SiteUncollected;

/// Gives the flag of the node that this entry of \p Root goes to, or 0.
static uint8_t chooseVariant(DetailedNode &Root) {
  // A recursive entry goes with the outer one, so that it is seen whole. One
  // inside another root does not: each tree scales by its own counts.
  if (Node *Place = Context::current().node()) {
    Node &Outer = outermostNode(*Place);
    uint8_t Variant =
        Outer.Site ? Outer.flags() & (SiteFirstEntry | SiteUncollected) : 0;
    if (Outer.Id == variantId(Root.Id, Variant))
      return Variant;
  }
  if (Root.EntriesToSkip) {
    --Root.EntriesToSkip;
    return SiteUncollected;
  }
  Root.EntriesToSkip = settings().SampleEvery - 1;
  return Root.EntriesToSkip && !Root.UncollectedNode ? SiteFirstEntry : 0;
}

/// Gives null at the memory limit.
static Node *findVariant(DetailedNode &Root, uint8_t Variant) {
  const KnownSite *Site = findOrAddSite(Root.Site->Site, Variant);
  Node *Found = Site ? &findCallee(*Root.Parent, Site->Site) : nullptr;
  return Found && Found->Site == Site ? Found : nullptr;
}

Context enterRoot(const layout::Site &Site, layout::RootEntry &Entry) {
  Entry.Root = nullptr;
  Thread *Caller = thisThread();
  if (!Caller || !IsRecording.load())
    return Context::suspendedInRoot();
  Node *Entered = &findCallee(Caller->Paths.Top, Site);
  if (DetailedNode *Root = detailsOf(*Entered)) {
    record((*Root)[Detail::RootEntries]);
    uint8_t Variant = chooseVariant(*Root);
    Entry.Root = Root;
    Entry.IsCollected = Variant != SiteUncollected;
    if (Variant && !Root->UncollectedNode)
      Root->UncollectedNode = findVariant(*Root, SiteUncollected);
    if (Variant == SiteUncollected)
      return Root->UncollectedNode ? Context::of(*Root->UncollectedNode)
                                   : Context::suspendedInRoot();
    if (Node *First = Variant ? findVariant(*Root, Variant) : nullptr)
      Entered = First;
  }
  record(Entered->slowCalls());
  return Context::of(*Entered);
}

void collectBeneathRootsOnly() {
  Context Place = Context::current();
  // A plugin with roots does not stop a program that collects everything.
  if (Place.collects() && Place.node()->Parent)
    return;
  UsesRoots.store(true);
  publishSwitches();
  // A library's constructor may have run probes already.
  if (Place.collects())
    Context::initial().makeCurrent();
}

} // namespace cygnet::runtime
