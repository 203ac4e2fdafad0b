//===- CallTree.cpp - Call paths and their figures ------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "model/CallTree.h"
#include <algorithm>
#include <cassert>

using namespace llvm;

namespace cygnet {

PathId CallTree::child(PathId Parent, SiteId Site) {
  assert(Parent < Paths.size() && "a path comes after its parent");
  auto [Known, IsNew] = Index.try_emplace({Parent, Site}, Paths.size());
  if (IsNew) {
    Path &Added = Paths.emplace_back();
    Added.Parent = Parent;
    Added.Site = Site;
    Added.NextSibling = std::exchange(Paths[Parent].FirstChild, Known->second);
  }
  return Known->second;
}

void CallTree::merge(const CallTree &Other) {
  std::vector<PathId> MergedIds(Other.size(), Top);
  for (PathId Id = 1; Id < Other.size(); ++Id)
    MergedIds[Id] = child(MergedIds[Other[Id].Parent], Other[Id].Site);
  addAt(MergedIds, Other);
}

void CallTree::addAt(const std::vector<PathId> &MergedIds,
                     const CallTree &Other) {
  for (PathId Id = 1; Id < Other.size(); ++Id)
    Paths[MergedIds[Id]].Self += Other[Id].Self;
  for (const auto &[Id, Use] : Other.Roots)
    Roots[MergedIds[Id]] += Use;
}

bool CallTree::isScaled() const {
  return llvm::any_of(Roots, [](const auto &Root) {
    return Root.second.Entries > Root.second.Collected;
  });
}

void CallTree::addUp() {
  for (Path &Node : Paths)
    Node.Total = Node.Self;
  for (const auto &[Id, Use] : Roots)
    Paths[Id].Total += Use.UncollectedSamples;
  for (PathId Id = size() - 1; Id != Top; --Id)
    Paths[Paths[Id].Parent].Total += Paths[Id].Total;
}

std::vector<SiteId> CallTree::stack(PathId Id) const {
  std::vector<SiteId> Sites;
  for (; Id != Top; Id = Paths[Id].Parent)
    Sites.push_back(Paths[Id].Site);
  std::reverse(Sites.begin(), Sites.end());
  return Sites;
}

} // namespace cygnet
