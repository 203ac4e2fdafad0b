//===- Tree.cpp - Growing a call tree -------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/tree/Tree.h"
#include "host/base/Caveats.h"
#include "host/tree/EdgeCache.h"
#include <assert.h>

namespace cygnet::runtime {

using format::SiteKind;

namespace {
/// Whether a call is recursive, as found from the caller and its ancestors.
struct Recursion {
  /// The innermost ancestor with the callee's site, or null.
  Node *Ancestor = nullptr;
  /// Whether the call may go back to that ancestor.
  bool Merges = false;
};
} // namespace

static Recursion findRecursion(Node &Caller, uint64_t CalleeId) {
  bool LosesFunction = false;
  for (Node *Ancestor = &Caller; Ancestor; Ancestor = Ancestor->Parent) {
    if (Ancestor->Id == CalleeId)
      return {Ancestor, !LosesFunction};
    LosesFunction |= Ancestor->IsFirstOnPath;
  }
  return {};
}

static void append(Tree &Owner, Node &Added) {
  Node *Last = Owner.RecentNode.load();
  while (!Last->Next.exchangeIf(nullptr, &Added))
    Last = Last->Next.load();
  Owner.RecentNode.store(&Added);
}

/// Returns a child of \p Parent that nothing leads to yet, or null.
static Node *createChild(Node &Parent, uint64_t Id, const KnownSite *Site,
                         size_t MoreCellBytes, Priority Level) {
  auto *Figures = live::append<live::Path>(Level, MoreCellBytes);
  auto *Added =
      static_cast<Node *>(Figures ? allocate(sizeof(Node), Level) : nullptr);
  if (!Added)
    return nullptr;
  Added->Id = Id;
  Added->Figures = Figures;
  Added->Site = Site;
  Added->Parent = &Parent;
  Added->Owner = Parent.Owner;
  Figures->Parent = refTo(Parent);
  Figures->Owner = Parent.Figures->Owner;
  Figures->Node = Added;
  return giveEmptyRow(*Added) ? Added : nullptr;
}

Node *findAnnex(Node &Path, uint8_t Kind) {
  uint64_t Id = layout::annexId(Kind);
  if (Node *Known = Path.Callees.find(Id))
    return Known;
  auto Record = static_cast<format::Tag>(Kind);
  // At the limit this runs for each count, so it must not make system calls.
  Node *Added =
      hasRoom(Path.Callees.bytesToGrow() + 3 * sizeof(Node),
              Priority::Essential)
          ? createChild(Path, Id, /*Site=*/nullptr,
                        live::Annex::moreBytes(Record), Priority::Essential)
          : nullptr;
  if (!Added)
    return nullptr;
  Added->AnnexKind = Kind;
  if (Kind < FirstSampleAnnex)
    live::list(Added->Figures, Record);
  append(*Path.Owner, *Added);
  Path.Callees.insert(*Added, Priority::Essential);
  return Added;
}

static Node *addNode(Node &Parent, const layout::Site &Site, bool IsFirstOnPath,
                     Priority Level) {
  const KnownSite *Known =
      hasRoom(sizeof(Node), Level) ? findOrAddSite(Site) : nullptr;
  auto Innermost = Known ? cellOf(*Known) : live::Ref<live::Site>{};
  Node *Added =
      Innermost ? createChild(Parent, Site.Id, Known, 0, Level) : nullptr;
  if (!Added)
    return nullptr;
  Added->IsFirstOnPath = IsFirstOnPath;
  Added->FlagsOnPath = Parent.FlagsOnPath | Site.Flags;
  Added->Figures->Number = live::own().header().PathCount.add(1) + 1;
  Added->Figures->Innermost = Innermost;
  live::list(Added->Figures);
  append(*Parent.Owner, *Added);
  if (format::Tag Record = format::recordOfEachPath(Site.Kind, Site.Flags);
      Record != format::Tag::End)
    findAnnex(*Added, static_cast<uint8_t>(Record));
  return Added;
}

bool plantTree(Tree &Planted, const live::Thread &Owner) {
  Node &Top = Planted.Top;
  Top.Owner = &Planted;
  Top.Figures = live::append<live::Path>(Priority::Essential);
  Planted.RecentNode.store(&Top);
  if (!Top.Figures || !giveEmptyRow(Top))
    return false;
  Top.Figures->Owner = live::refTo(&Owner);
  Top.Figures->Node = &Top;
  live::list(Top.Figures);
  Planted.Folded = addNode(Top, firstSite().Site, /*IsFirstOnPath=*/true,
                           Priority::Essential);
  if (Planted.Folded)
    Top.Callees.insert(*Planted.Folded, Priority::Essential);
  return Planted.Folded && prepareForSamples(*Planted.Folded);
}

/// Returns the node that counts the calls from \p Caller back to \p Earlier.
/// Only plain functions get re-entries, since other kinds of node have figures
/// that include their calls.
static Node &addReentry(Node &Caller, Node &Earlier, Priority Level) {
  Node *Added =
      Earlier.kind() == SiteKind::Function &&
              !(Earlier.flags() & format::SiteRoot)
          ? addNode(Caller, Earlier.Site->Site, /*IsFirstOnPath=*/false, Level)
          : nullptr;
  if (!Added)
    return Earlier;
  do
    Added->NextReentry.store(Earlier.NextReentry.load());
  while (!Earlier.NextReentry.exchangeIf(Added->NextReentry.load(), Added));
  Added->Row.store(Earlier.Row.load());
  return *Added;
}

/// Returns null if a new node does not fit.
__attribute__((noinline)) static Node *
addCallee(Node &Caller, const layout::Site &Site, Priority Level) {
  Recursion Found = findRecursion(Caller, Site.Id);
  Node *Callee = Found.Merges ? Found.Ancestor : nullptr;
  if (Callee)
    Callee->IsReentered.store(true);
  // At the limit this runs on every call, so it must not make system calls.
  size_t NodeBytes = Callee ? 0 : 5 * sizeof(Node);
  if (!hasRoom(Caller.Callees.bytesToGrow() + NodeBytes, Level))
    return Callee;

  if (Callee && Callee != &Caller)
    addCaveat(CaveatCode::MergedRecursion);
  Callee = Callee ? &addReentry(Caller, *Callee, Level)
                  : addNode(Caller, Site, !Found.Ancestor, Level);
  if (Callee)
    Caller.Callees.insert(*Callee, Level);
  return Callee;
}

static Node *findOrAddCallee(Node &Caller, const layout::Site &Site,
                             Priority Level) {
  Node *Known = Caller.Callees.find(Site.Id);
  return Known ? Known : addCallee(Caller, Site, Level);
}

Node &outermostNode(Node &Path) {
  Node *Outermost = &Path;
  while (Outermost->Parent && Outermost->Parent->Parent)
    Outermost = Outermost->Parent;
  return *Outermost;
}

/// The Folded node that \p Path is, or is a child of; otherwise null.
static Node *foldedNodeAround(Node &Path) {
  uint64_t FoldedId = firstSite().Site.Id;
  if (Path.Id == FoldedId)
    return &Path;
  return Path.Parent && Path.Parent->Id == FoldedId ? Path.Parent : nullptr;
}

/// A root has a Folded node of its own, so that the calls beneath it are scaled
/// with the rest of the root's.
static Node &foldedNode(Node &Caller) {
  Node &Outermost = outermostNode(Caller);
  Node *Folded =
      Outermost.Site && (Outermost.flags() & format::SiteRoot)
          ? findOrAddCallee(Outermost, firstSite().Site, Priority::Essential)
          : nullptr;
  return Folded ? *Folded : *Caller.Owner->Folded;
}

Node &findCallee(Node &Caller, const layout::Site &Site) {
  if (Node *Known = Caller.Callees.find(Site.Id))
    return *Known;
  Node *Folded = foldedNodeAround(Caller);
  if (!Folded) {
    bool IsEssential =
        (Site.Flags & format::SiteRoot) || Site.Kind == SiteKind::Folded;
    if (Node *Added = addCallee(
            Caller, Site, IsEssential ? Priority::Essential : Priority::Normal))
      return *Added;
    Folded = &foldedNode(Caller);
  }
  assert(Folded->kind() == SiteKind::Folded);
  Node *ByFunction = findOrAddCallee(*Folded, Site, Priority::Essential);
  return ByFunction ? *ByFunction : *Folded;
}

Node &copyPath(Tree &Into, Node &Foreign) {
  if (Foreign.Owner == &Into)
    return Foreign;
  if (!Foreign.Parent)
    return Into.Top;
  return findCallee(copyPath(Into, *Foreign.Parent), Foreign.Site->Site);
}

} // namespace cygnet::runtime
