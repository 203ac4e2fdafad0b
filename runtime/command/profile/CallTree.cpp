//===- CallTree.cpp - Call paths and their figures ------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "profile/CallTree.h"
#include <algorithm>

using namespace llvm;

namespace cygnet {

PathId CallTree::child(PathId Parent, SiteId Site) {
  auto [Known, IsNew] = Index.try_emplace({Parent, Site}, Paths.size());
  if (IsNew) {
    Path &New = Paths.emplace_back();
    New.Parent = Parent;
    New.Site = Site;
    New.NextSibling = std::exchange(Paths[Parent].FirstChild, Known->second);
  }
  return Known->second;
}

void CallTree::merge(const CallTree &Other) {
  std::vector<PathId> Own(Other.size(), Top);
  for (PathId Id = 1; Id < Other.size(); ++Id) {
    Own[Id] = child(Own[Other[Id].Parent], Other[Id].Site);
    Paths[Own[Id]] += Other[Id];
  }
  auto MergeTable = [&](auto &Into, const auto &From) {
    for (const auto &[Id, Use] : From)
      Into[Own[Id]] += Use;
  };
  MergeTable(Roots, Other.Roots);
  MergeTable(Locks, Other.Locks);
  MergeTable(Transfers, Other.Transfers);
}

void CallTree::scaleByRoots() {
  if (Roots.empty())
    return;
  std::vector<RootUse> Ratios(size());
  for (auto &[Id, Use] : Roots) {
    Use.Collected = Paths[Id].Calls;
    Ratios[Id] = Use;
  }
  auto Scale = [&](PathId Id, auto &...Values) {
    auto [Entries, Collected] = Ratios[Id];
    if (!Collected || Entries <= Collected)
      return;
    for (uint64_t *Value : {&Values...})
      *Value = std::min<__uint128_t>(
          (__uint128_t{*Value} * Entries + Collected / 2) / Collected,
          UINT64_MAX);
  };
  for (PathId Id = 1; Id < size(); ++Id) {
    Path &Node = Paths[Id];
    uint64_t OwnEntries = Ratios[Id].Entries;
    if (!OwnEntries)
      Ratios[Id] = Ratios[Node.Parent];
    Scale(Id, Node.Calls, Node.Self.Ns);
    // A root's own calls are known even if none was collected.
    Node.Calls = std::max(Node.Calls, OwnEntries);
  }
  for (auto &[Id, Use] : Locks)
    Scale(Id, Use.Set, Use.TestOk, Use.TestFailed, Use.HeldNs);
  for (auto &[Id, Bytes] : Transfers)
    Scale(Id, Bytes.ToDevice, Bytes.FromDevice);
}

void CallTree::addUp() {
  Paths[Top].Calls = 0;
  for (Path &Node : Paths)
    Node.Total = Node.Self;
  for (PathId Id = size() - 1; Id != Top; --Id) {
    Paths[Paths[Id].Parent].Total += Paths[Id].Total;
    addTo(Paths[Top].Calls, Paths[Id].Calls);
  }
}

std::vector<Figures> CallTree::bySite(size_t Sites) const {
  std::vector<Figures> Sums(Sites);
  std::vector<uint32_t> Open(Sites);
  walk(
      [&](PathId Id) {
        const Path &Node = Paths[Id];
        bool IsOutermost = Open[Node.Site]++ == 0;
        Sums[Node.Site] +=
            Figures{Node.Calls, Node.Self, IsOutermost ? Node.Total : Time()};
      },
      [&](PathId Id) { --Open[Paths[Id].Site]; });
  return Sums;
}

std::vector<SiteId> CallTree::stack(PathId Id) const {
  std::vector<SiteId> Sites;
  for (; Id != Top; Id = Paths[Id].Parent)
    Sites.push_back(Paths[Id].Site);
  std::reverse(Sites.begin(), Sites.end());
  return Sites;
}

} // namespace cygnet
