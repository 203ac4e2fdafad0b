//===- Tree.cpp - One thread's call tree ----------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/Tree.h"
#include "host/Arena.h"
#include "host/Messages.h"
#include "host/Rows.h"

namespace cygnet::runtime {

using format::SiteKind;

static_assert(sizeof(Node) == 128);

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

static bool initialise(Node &New, Tree &Owner, Node *Parent) {
  New.Parent = Parent;
  New.Owner = &Owner;
  New.Mask = Node::InlineSlots - 1;
  New.Slots = New.FirstSlots;
  return giveEmptyRow(New);
}

static Node *addNode(Node &Parent, const layout::Site &Site, Need Level) {
  size_t Bytes = hasDetails(Site) ? sizeof(DetailedNode) : sizeof(Node);
  const KnownSite *Known = hasRoom(Bytes, Level) ? addSite(Site) : nullptr;
  auto *New = static_cast<Node *>(Known ? allocate(Bytes, Level) : nullptr);
  if (!New || !initialise(*New, *Parent.Owner, &Parent))
    return nullptr;
  New->Id = Site.Id;
  New->Where = Known;
  publish(LastNode ? LastNode->Next : FirstNode, New);
  publish(LastNode, New);
  return New;
}

bool plantTree(Tree &New) {
  return initialise(New.Top, New, nullptr) &&
         (New.Folded = addNode(New.Top, firstSite()->Site, Need::Essential));
}

Node *lookUpChild(const Node &Parent, uint64_t Id) {
  // In this order, as a signal handler may grow the table in between.
  uint64_t Mask = readShared(Parent.Mask);
  Node **Slots = readShared(Parent.Slots);
  for (uint64_t Step = 0; Step <= Mask; ++Step)
    if (Node *Child = readShared(Slots[(Id + Step) & Mask]);
        !Child || Child->Id == Id)
      return Child;
  return nullptr;
}

static void putChild(Node **Slots, uint64_t Mask, Node &Child) {
  uint64_t At = Child.Id;
  while (Slots[At & Mask])
    ++At;
  publish(Slots[At & Mask], &Child);
}

/// The size that the table must grow to for one more child, or 0.
static uint64_t slotsWanted(const Node &Parent) {
  uint64_t Slots = uint64_t{Parent.Mask} + 1;
  return Parent.Children < Slots - Slots / 4 ? 0 : 4 * Slots;
}

static void link(Node &Parent, Node &Child, Need Level) {
  if (uint64_t Count = slotsWanted(Parent)) {
    auto *Slots = static_cast<Node **>(allocate(Count * sizeof(void *), Level));
    if (!Slots)
      return;
    for (uint64_t I = 0; I <= Parent.Mask; ++I)
      if (Parent.Slots[I])
        putChild(Slots, Count - 1, *Parent.Slots[I]);
    publish(Parent.Slots, Slots);
    publish(Parent.Mask, Count - 1);
  }
  putChild(Parent.Slots, Parent.Mask, Child);
  ++Parent.Children;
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
  size_t NodeBytes = Child ? 0 : 2 * sizeof(DetailedNode) + Site.Bytes;
  if (!hasRoom(slotsWanted(Parent) * sizeof(void *) + NodeBytes, Level))
    return Child;

  if (Child && Child != &Parent)
    setGap(Gap::MutualRecursion);
  Critical Changing(Structure);
  if (Node *Known = lookUpChild(Parent, Site.Id))
    return Known;
  if (!Child)
    Child = addNode(Parent, Site, Level);
  if (Child)
    link(Parent, *Child, Level);
  return Child;
}

Node &findChild(Node &Parent, const layout::Site &Site) {
  if (Node *Child = lookUpChild(Parent, Site.Id))
    return *Child;
  Need Level = Site.Flags & format::SiteRoot ? Need::Essential : Need::Optional;
  if (Node *Child = isFolded(Parent) ? nullptr : addChild(Parent, Site, Level))
    return *Child;
  Node &Folded = *Parent.Owner->Folded;
  Node *Flat = lookUpChild(Folded, Site.Id);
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
