//===- Roots.cpp - Entering and leaving a context root --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// With CYGNET_SAMPLE_EVERY=N, a root has up to three nodes in a thread's tree:
//
//   entry      1      2 ... N        N+1      N+2 ... 2N     2N+1
//   node       first  uncollected    plain    uncollected    plain
//
// The first entry often does what no other does, such as loading a table, so it
// stands only for itself. Beneath the uncollected node no call is counted, but
// samples fall on it, so the root's whole time is measured and not estimated.
//===----------------------------------------------------------------------===//

#include "host/entries/Roots.h"
#include "host/entries/OpenEntries.h"
#include "host/entries/Timing.h"
#include "host/os/Settings.h"
#include "host/process/Process.h"
#include "host/threads/Recording.h"
#include "host/threads/ThreadLife.h"
#include "host/tree/Annexes.h"

namespace cygnet::runtime {

using format::SiteFirstEntry;
using format::SiteUncollected;

/// Returns the flag of the node that this entry of \p Root goes to, or 0.
static uint8_t chooseVariant(const Node &Plain, TimedPath &Root) {
  // A recursive entry goes to the same node as the outer one, so that an entry
  // is collected whole or not at all. An entry inside another root does not,
  // since each root's tree is scaled by its own counts.
  if (Node *Place = Context::current().node()) {
    Node &Outer = outermostNode(*Place);
    uint8_t Variant =
        Outer.Site ? Outer.flags() & (SiteFirstEntry | SiteUncollected) : 0;
    if (Outer.Id == variantId(Plain.Id, Variant))
      return Variant;
  }
  if (Root.EntriesToSkip) {
    --Root.EntriesToSkip;
    return SiteUncollected;
  }
  Root.EntriesToSkip = settings().SampleEvery - 1;
  return Root.EntriesToSkip && !Root.UncollectedNode ? SiteFirstEntry : 0;
}

/// Returns null at the memory limit.
static Node *findVariant(Node &Root, uint8_t Variant) {
  const KnownSite *Site = findOrAddSite(Root.Site->Site, Variant);
  Node *Found = Site ? &findCallee(*Root.Parent, Site->Site) : nullptr;
  return Found && Found->Site == Site ? Found : nullptr;
}

EnteredRoot enterRoot(const layout::Site &Site) {
  Thread *Caller = thisThread();
  if (!Caller || !IsRecording.load())
    return {Context::suspendedInRoot()};
  Node &Plain = findCallee(Caller->Paths.Top, Site), *Entered = &Plain;
  TimedPath *Root = findOrAddTimedPath(Plain);
  if (Root && !Root->Entries)
    Root->Entries = findCounter(Plain, &format::Root::Entries);
  if (Root && Root->Entries) {
    record(*Root->Entries);
    uint8_t Variant = chooseVariant(Plain, *Root);
    if (Variant && !Root->UncollectedNode)
      Root->UncollectedNode = findVariant(Plain, SiteUncollected);
    if (Variant == SiteUncollected)
      return {Root->UncollectedNode ? Context::of(*Root->UncollectedNode)
                                    : Context::suspendedInRoot(),
              &Plain};
    if (Node *First = Variant ? findVariant(Plain, Variant) : nullptr)
      Entered = First;
  }
  record(Entered->slowCalls());
  return {Context::of(*Entered), &Plain};
}

} // namespace cygnet::runtime

using namespace cygnet;
using namespace cygnet::runtime;

layout::Edge *CYGNET_ENTRY(begin_entry)(const layout::Site *Site,
                                        layout::RootEntry *Entry) {
  noticeFork();
  EnteredRoot Entered{Context::current()};
  if (Site->Flags & format::SiteRoot)
    Entered = enterRoot(*Site);
  else if (Context Inside = countIfCollecting(*Site))
    Entered = {Inside, Inside.node()};
  *Entry = {Entered.Timed, Entered.Timed ? startTiming() : 0,
            Entered.Inside.collects()};
  return Entered.Inside.forProbe();
}

void CYGNET_ENTRY(end_entry)(const layout::RootEntry *Entry) {
  noticeFork();
  if (Entry->Timed)
    endTiming(*static_cast<Node *>(Entry->Timed), Entry->StartTsc,
              Entry->IsCollected);
}

void CYGNET_ENTRY(use_roots)() {
  Context Place = Context::current();
  // If a profiled function is loading a library that has roots, the program
  // goes on collecting everything.
  if (Place.collects() && Place.node()->Parent)
    return;
  UsesRoots.store(true);
  publishSwitches();
  // A library's constructor may have run probes already.
  if (Place.collects())
    Context::initial().makeCurrent();
}
