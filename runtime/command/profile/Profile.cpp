//===- Profile.cpp - One or more profiles, merged -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "profile/Profile.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace cygnet {

Time Profile::timeIn(SiteKind First, SiteKind Last) const {
  Time Sum;
  for (const Site &One : Sites)
    if (One.isWithin(First, Last))
      Sum += One.Self;
  return Sum;
}

Time Profile::userTime() const {
  Time Sum;
  for (const Site &One : Sites)
    if (!One.isWait())
      Sum += One.Self;
  return Sum;
}

uint64_t Profile::wallNs() const {
  uint64_t Longest = 0;
  for (const ProcessInfo &Process : Processes)
    Longest = std::max(Longest, Process.Header.WallNs);
  return Longest;
}

bool Profile::isComplete() const {
  return all_of(Processes,
                [](const ProcessInfo &One) { return One.Header.Complete; });
}

bool Profile::isScaled() const {
  return any_of(Tree.Roots, [](const auto &Root) {
    return Root.second.Entries > Root.second.Collected;
  });
}

template <typename Use>
static Use useOf(const std::map<PathId, Use> &Table, PathId Id) {
  auto Found = Table.find(Id);
  return Found == Table.end() ? Use() : Found->second;
}

std::vector<LockTotals> Profile::locks() const {
  MapVector<SiteId, LockTotals> BySite;
  for (const auto &[Id, Use] : Tree.Locks) {
    LockTotals &Lock = BySite[Tree[Id].Site];
    Lock.Site = Tree[Id].Site;
    Lock.Use += Use;
    Lock.Paths.push_back(Id);
  }
  std::vector<LockTotals> All;
  for (auto &[Id, Lock] : BySite) {
    stable_sort(Lock.Paths, [&](PathId A, PathId B) {
      return std::pair(Tree[A].Self.Ns, Tree.Locks.at(A).HeldNs) >
             std::pair(Tree[B].Self.Ns, Tree.Locks.at(B).HeldNs);
    });
    All.push_back(std::move(Lock));
  }
  stable_sort(All, [&](const LockTotals &A, const LockTotals &B) {
    return Sites[A.Site].Self.Ns > Sites[B.Site].Self.Ns;
  });
  return All;
}

std::vector<TargetTotals> Profile::targets() const {
  MapVector<SiteId, BytesMoved> BySite;
  for (PathId Id = 1; Id < Tree.size(); ++Id)
    if (siteOf(Id).isTarget())
      BySite[Tree[Id].Site] += useOf(Tree.Transfers, Id);
  std::vector<TargetTotals> All;
  for (const auto &[Id, Bytes] : BySite)
    All.push_back({Id, Bytes});
  stable_sort(All, [&](const TargetTotals &A, const TargetTotals &B) {
    return Sites[A.Site].Total.Ns > Sites[B.Site].Total.Ns;
  });
  return All;
}

} // namespace cygnet
