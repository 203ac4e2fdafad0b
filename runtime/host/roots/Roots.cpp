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

#include "host/os/Settings.h"
#include "host/process/Process.h"
#include "host/roots/EntryTimes.h"
#include "host/threads/Part.h"
#include "host/threads/Recording.h"
#include "host/threads/ThreadLife.h"
#include "host/tree/Annexes.h"

namespace cygnet::runtime {

using format::SiteFirstEntry;
using format::SiteUncollected;

namespace {
/// The FeatureState of a root's plain node.
struct RootState {
  Node *Path;
  Counter *Entries;
  uint64_t EntriesToSkip;
  Node *UncollectedNode;
  EntryTimes Times;
};
} // namespace

/// The lock of a thread's cell guards its recent samples.
using ThreadsRecentSamples = PerThread<PartId::Roots, RecentSamples>;

/// Each timed entry sets both flags, and each look clears WasEntryTimed.
static Shared<bool> HasTimedEntries, WasEntryTimed;

static RootState *stateOf(const Node &Path) {
  return Path.Site && (Path.flags() & format::SiteRoot)
             ? static_cast<RootState *>(Path.FeatureState.load())
             : nullptr;
}

/// Returns null at the memory limit, where \p Path may be a Folded node.
static RootState *findOrCreateState(Node &Path) {
  if (RootState *Known = stateOf(Path);
      Known || !(Path.flags() & format::SiteRoot))
    return Known;
  Counter *Entries = findCounter(Path, &format::Root::Entries);
  if (auto *Added =
          Entries ? create<RootState>(Priority::Essential) : nullptr) {
    Added->Path = &Path;
    Added->Entries = Entries;
    Added->Times.setRoot(Path);
    // A signal handler may have come first.
    Path.FeatureState.exchangeIf(nullptr, Added);
  }
  return stateOf(Path);
}

template <typename Visitor>
static void forEachRoot(Thread &Owner, Visitor Visit) {
  Owner.Paths.forEachNode([&](Node &Path) {
    if (RootState *Root = stateOf(Path))
      Visit(*Root);
  });
}

/// Returns the flag of the node that this entry of \p Root goes to, or 0.
static uint8_t chooseVariant(RootState &Root) {
  // A recursive entry goes to the same node as the outer one, so that an entry
  // is collected whole or not at all. An entry inside another root does not,
  // since each root's tree is scaled by its own counts.
  if (Node *Place = Context::current().node()) {
    Node &Outer = outermostNode(*Place);
    uint8_t Variant =
        Outer.Site ? Outer.flags() & (SiteFirstEntry | SiteUncollected) : 0;
    if (Outer.Id == variantId(Root.Path->Id, Variant))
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

/// Counts an entry of the root \p Site, and returns the place for its calls. It
/// leaves the Root of \p Entry null if nothing is recorded.
static Context enterRoot(const layout::Site &Site, layout::RootEntry &Entry) {
  Entry.Root = nullptr;
  Thread *Caller = thisThread();
  if (!Caller || !IsRecording.load())
    return Context::suspendedInRoot();
  Node *Entered = &findCallee(Caller->Paths.Top, Site);
  if (RootState *Root = findOrCreateState(*Entered)) {
    record(*Root->Entries);
    uint8_t Variant = chooseVariant(*Root);
    Entry.Root = Root;
    Entry.IsCollected = Variant != SiteUncollected;
    if (Variant && !Root->UncollectedNode)
      Root->UncollectedNode = findVariant(*Entered, SiteUncollected);
    if (Variant == SiteUncollected)
      return Root->UncollectedNode ? Context::of(*Root->UncollectedNode)
                                   : Context::suspendedInRoot();
    if (Node *First = Variant ? findVariant(*Entered, Variant) : nullptr)
      Entered = First;
  }
  record(Entered->slowCalls());
  return Context::of(*Entered);
}

static void startTiming(layout::RootEntry &Entry) {
  Entry.StartTsc = Entry.Root ? tscIfAllowed() : 0;
  if (!Entry.StartTsc || WasEntryTimed.load())
    return;
  HasTimedEntries.store(true);
  WasEntryTimed.store(true);
}

[[gnu::noinline]] static void keepSlowEntry(Thread &Caller, EntryTimes &Times,
                                            const layout::RootEntry &Entry,
                                            uint64_t Cycles) {
  // The lock is held already if a signal handler has interrupted this thread
  // while it held the lock.
  if (Caller.Figures->Lock.isHeldByCaller())
    return;
  TimedEntry Ended{Cycles, Cycles, monotonicNs(), Caller.Tid.load(),
                   Entry.IsCollected};
  ScopedLock Changing(Caller.Figures->Lock);
  if (const RecentSamples *Recent = ThreadsRecentSamples::of(Caller))
    Recent->copyTo(Ended, Entry.StartTsc);
  Times.offer(Ended);
}

static void endTiming(const layout::RootEntry &Entry) {
  Thread *Caller = CallingThread;
  if (!Entry.StartTsc || !Caller || !MayReadTsc.load() || !IsRecording.load())
    return;
  uint64_t Cycles = larger<uint64_t>(lessOrZero(readTsc(), Entry.StartTsc), 1);
  auto *Root = static_cast<RootState *>(Entry.Root);
  // The entry may have begun before a fork, or on a fiber that has moved.
  if (Root->Path->Owner != &Caller->Paths)
    Root = findOrCreateState(copyPath(Caller->Paths, *Root->Path));
  if (Root && Root->Times.count(Cycles) && Root->Times.mayKeep(Cycles))
    keepSlowEntry(*Caller, Root->Times, Entry, Cycles);
}

static void publishTscRate() {
  if (HasTimedEntries.load())
    live::own().header().NsPerCycle.store(nsPerCycle());
}

namespace {
class Roots final : public Part {
  void describe(format::Process &) override { publishTscRate(); }

  bool beforeLook() override {
    EntryTimes::noteTime(monotonicNs());
    if (!WasEntryTimed.exchange(false))
      return false;
    publishTscRate();
    return true;
  }

  void sampleCounted(Thread &Sampled, Sample Taken, Node &Path) override {
    if (!Path.Parent || !HasTimedEntries.load() ||
        !Sampled.Figures->Lock.tryLock())
      return;
    if (auto *Recent =
            ThreadsRecentSamples::findOrCreate(Sampled, Priority::Low))
      Recent->add({refTo(Path), Taken.LengthNs, Taken.Count, Taken.Kind});
    Sampled.Figures->Lock.unlock();
  }

  /// Only a holder of FiguresLock uses the entries of a group.
  void addFigures(Thread &Ended, Thread &Group) override {
    ScopedLock Reading(Ended.Figures->Lock);
    forEachRoot(Ended, [&](RootState &Root) {
      if (RootState *Sum = findOrCreateState(copyPath(Group.Paths, *Root.Path)))
        Sum->Times.add(Root.Times, Group.Paths);
    });
  }

  void clearFigures(Thread &Cleared) override {
    ScopedLock Changing(Cleared.Figures->Lock);
    forEachRoot(Cleared, [](RootState &Root) { Root.Times.clear(); });
  }

  /// The next entry of each root is collected, as the first one was.
  void reset() override {
    forEachThread([](Thread &Owner) {
      forEachRoot(Owner, [](RootState &Root) { Root.EntriesToSkip = 0; });
    });
  }
} AllRoots;
} // namespace

Part &RootsPart = AllRoots;

} // namespace cygnet::runtime

using namespace cygnet;
using namespace cygnet::runtime;

layout::Edge *CYGNET_ENTRY(begin_entry)(const layout::Site *Site,
                                        layout::RootEntry *Entry) {
  noticeFork();
  Context Inside = enterRoot(*Site, *Entry);
  startTiming(*Entry);
  return Inside.forProbe();
}

void CYGNET_ENTRY(end_entry)(const layout::RootEntry *Entry) {
  noticeFork();
  endTiming(*Entry);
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
