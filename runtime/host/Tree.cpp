//===- Tree.cpp - One thread's call tree ----------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/Tree.h"
#include "host/Arena.h"

namespace cygnet::runtime {

using format::SiteKind;
using layout::NodeHead;

static_assert(sizeof(Node) == 128);

/// Fills the empty slots. No site has its id.
static NodeHead Nobody;
static NodeHead *NoSlots[1] = {&Nobody};

IdleNode UnattachedNode{{}, {0, 0, 0, NoSlots}};
IdleNode UncollectedNode{{}, {0, 0, 0, NoSlots}};

static Node *FirstNode;
static Node *LastNode;

Node *firstNode() { return readShared(FirstNode); }

Node *lastNode() { return readShared(LastNode); }

static bool hasDetails(const layout::Site &Site) {
  return (Site.Flags & format::SiteRoot) || Site.Kind == SiteKind::Target ||
         Site.Kind == SiteKind::TargetData ||
         (Site.Kind >= SiteKind::Lock && Site.Kind <= SiteKind::Ordered);
}

DetailedNode *detailsOf(Node &Any) {
  return Any.Where && hasDetails(Any.Where->Site)
             ? static_cast<DetailedNode *>(&Any)
             : nullptr;
}

static void clearSlots(NodeHead **Slots, uint64_t Count) {
  for (uint64_t I = 0; I < Count; ++I)
    Slots[I] = &Nobody;
}

static void initialise(Node &New, Tree &Owner) {
  New.Owner = &Owner;
  New.Mask = Node::InlineSlots - 1;
  New.Slots = New.FirstSlots;
  clearSlots(New.Slots, Node::InlineSlots);
}

static Node *addNode(Node &Parent, const layout::Site &Site, Need Level) {
  size_t Bytes = hasDetails(Site) ? sizeof(DetailedNode) : sizeof(Node);
  const KnownSite *Known = hasRoom(Bytes, Level) ? addSite(Site) : nullptr;
  auto *New = static_cast<Node *>(Known ? allocate(Bytes, Level) : nullptr);
  if (!New)
    return nullptr;
  initialise(*New, *Parent.Owner);
  New->Id = Site.Id;
  New->Parent = &Parent;
  New->Where = Known;
  publish(LastNode ? LastNode->Next : FirstNode, New);
  publish(LastNode, New);
  return New;
}

bool plantTree(Tree &New) {
  initialise(New.Top, New);
  New.Folded = addNode(New.Top, firstSite()->Site, Need::Essential);
  return New.Folded;
}

/// The slot with \p Id, else an empty one. A table is never full.
static NodeHead **findSlot(NodeHead **Slots, uint64_t Mask, uint64_t Id) {
  for (uint64_t At = Id;; ++At)
    if (NodeHead *Child = readShared(Slots[At & Mask]);
        Child == &Nobody || Child->Id == Id)
      return &Slots[At & Mask];
}

static bool resize(Node &Parent, uint64_t Count, Need Level) {
  auto *Slots = create<NodeHead *>(Level, Count);
  if (!Slots)
    return false;
  clearSlots(Slots, Count);
  for (uint64_t I = 0; I <= Parent.Mask; ++I)
    if (NodeHead *Child = Parent.Slots[I]; Child != &Nobody)
      *findSlot(Slots, Count - 1, Child->Id) = Child;
  publish(Parent.Slots, Slots);
  publish(Parent.Mask, Count - 1);
  return true;
}

static bool link(Node &Parent, Node &Child, Need Level) {
  uint64_t Count = Parent.Mask + 1;
  if (Parent.Children >= Count / 4 * 3 && !resize(Parent, 4 * Count, Level))
    return false;
  publish(*findSlot(Parent.Slots, Parent.Mask, Child.Id), &Child);
  ++Parent.Children;
  return true;
}

/// Gives \p Child the slot that probes try, in a table large enough to part it
/// from the child that has the slot now, if that is not too large.
__attribute__((noinline)) static void promote(Node &Parent, NodeHead &Child) {
  Critical Changing(Structure);
  Parent.Misses = 0;
  uint64_t Largest = Parent.Children < 32 ? 512 : 16 * Parent.Children;
  uint64_t Differences = Parent.Slots[Child.Id & Parent.Mask]->Id ^ Child.Id;
  uint64_t Parting = 2 * (Differences & -Differences);
  if (Parting > Parent.Mask + 1 && Parting <= Largest)
    resize(Parent, Parting, Need::Optional);
  NodeHead **Home = &Parent.Slots[Child.Id & Parent.Mask];
  NodeHead **Away = findSlot(Parent.Slots, Parent.Mask, Child.Id);
  NodeHead *Displaced = *Home;
  publish(*Home, &Child);
  publish(*Away, Home == Away ? &Child : Displaced);
}

static Node *lookUp(Node &Parent, uint64_t Id) {
  uint64_t Mask = readShared(Parent.Mask);
  // A signal handler may grow the table here, so trust the old mask no further
  // than one round.
  NodeHead **Slots = readShared(Parent.Slots);
  for (uint64_t Step = 0; Step <= Mask; ++Step) {
    NodeHead *Child = readShared(Slots[(Id + Step) & Mask]);
    if (Child == &Nobody)
      break;
    if (Child->Id != Id)
      continue;
    // Promotion costs as much as some hundred misses.
    constexpr uint32_t ToleratedMisses = 255;
    if (Step && ++Parent.Misses > ToleratedMisses)
      promote(Parent, *Child);
    return static_cast<Node *>(Child);
  }
  return nullptr;
}

static bool isFolded(const Node &Any) {
  return &Any == Any.Owner->Folded || Any.Parent == Any.Owner->Folded;
}

static Node *findAncestor(Node &From, uint64_t Id) {
  for (Node *At = &From; At; At = At->Parent)
    if (At->Id == Id)
      return At;
  return nullptr;
}

/// Null if a new node does not fit.
__attribute__((noinline)) static Node *
addChild(Node &Parent, const layout::Site &Site, Need Level) {
  Node *Child = findAncestor(Parent, Site.Id);
  // At the limit this runs on every call, so it must not make system calls.
  bool FitsTable = Parent.Children < (Parent.Mask + 1) / 4 * 3 ||
                   hasRoom(4 * (Parent.Mask + 1) * sizeof(Node *), Level);
  if (!FitsTable ||
      (!Child && !hasRoom(2 * sizeof(DetailedNode) + Site.Bytes, Level)))
    return Child;

  Critical Changing(Structure);
  if (NodeHead *Known = *findSlot(Parent.Slots, Parent.Mask, Site.Id);
      Known != &Nobody)
    return static_cast<Node *>(Known);
  if (!Child)
    Child = addNode(Parent, Site, Level);
  if (Child)
    link(Parent, *Child, Level);
  return Child;
}

Node &findChild(Node &Parent, const layout::Site &Site) {
  if (Node *Child = lookUp(Parent, Site.Id))
    return *Child;
  Need Level = Site.Flags & format::SiteRoot ? Need::Essential : Need::Optional;
  if (Node *Child = isFolded(Parent) ? nullptr : addChild(Parent, Site, Level))
    return *Child;
  Node &Folded = *Parent.Owner->Folded;
  Node *Flat = lookUp(Folded, Site.Id);
  if (!Flat)
    Flat = addChild(Folded, Site, Need::Essential);
  return Flat ? *Flat : Folded;
}

Node &copyPath(Tree &Own, Node &Foreign) {
  if (Foreign.Owner == &Own)
    return Foreign;
  if (!Foreign.Parent)
    return Own.Top;
  if (&Foreign == Foreign.Owner->Folded)
    return *Own.Folded;
  return findChild(copyPath(Own, *Foreign.Parent), Foreign.Where->Site);
}

} // namespace cygnet::runtime
