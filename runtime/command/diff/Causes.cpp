//===- Causes.cpp - Where changes of calls and time start -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "diff/Causes.h"

using namespace llvm;

namespace cygnet {

std::vector<Start> findStarts(const Diff &Both,
                              const std::vector<bool> &IsExplained) {
  const CallTree &Tree = Both.New.Tree;
  // For each path: the factor by which its calls have grown, and the largest
  // start above it.
  std::vector<double> Growth(Tree.size(), 1), Above(Tree.size());
  std::vector<Start> Starts;
  for (PathId Id = 1; Id < Tree.size(); ++Id) {
    const Figures &Old = Both.oldPath(Id);
    const Path &New = Tree[Id];
    double CallersGrowth = Growth[New.Parent];
    Growth[Id] =
        Old.calls() ? double(New.calls()) / Old.calls() : CallersGrowth;
    Above[Id] = Above[New.Parent];
    double Gained = callsGained(Old.Self, New.Self);
    if (!Gained || IsExplained[Id] || Both.isNewPath(New.Parent) ||
        Both.isVanishedPath(New.Parent) || Both.New.siteOf(Id).isWait())
      continue;
    double Calls = Old.calls()
                       ? (Growth[Id] - CallersGrowth) * Old.Total[Metric::Calls]
                       : double(New.Total[Metric::Calls]);
    // Work that depends on data seldom grows in exact step with its caller.
    bool IsFarOff = Old.calls() && (Growth[Id] > 2 * CallersGrowth ||
                                    2 * Growth[Id] < CallersGrowth);
    if (Calls * Gained <= 0 ||
        std::abs(Calls) < std::max(0.5, IsFarOff ? 0 : Above[Id] / 4))
      continue;
    Starts.push_back({Id, Calls});
    Above[Id] = std::max(Above[Id], std::abs(Calls));
  }
  // Starts are ranked by the calls gained in and beneath them, so that one
  // which grew because of a start above it does not come first.
  std::vector<double> Ranks(Tree.size());
  for (const Start &Found : Starts)
    Ranks[Found.Path] = std::abs(
        callsGained(Both.oldPath(Found.Path).Total, Tree[Found.Path].Total));
  for (Start &Found : Starts)
    Ranks[Found.Path] = std::min(Ranks[Found.Path], 4 * std::abs(Found.Calls));
  stable_sort(Starts, [&](const Start &Left, const Start &Right) {
    return Ranks[Left.Path] > Ranks[Right.Path];
  });
  return Starts;
}

/// Returns whether the \p Time of a path has changed by more than its change of
/// calls explains.
static bool isUnexplained(TimeChange Time, uint64_t OldCalls,
                          uint64_t NewCalls) {
  if (OldCalls == NewCalls)
    return true;
  if (!OldCalls || !NewCalls)
    return false;
  double Growth = double(NewCalls) / OldCalls;
  Time.OldNs = toWhole(Time.OldNs * Growth);
  Time.ErrorNs *= std::max(Growth, 1.0);
  return Time.isBeyondNoise();
}

std::vector<PathId> findTimeChanges(const Diff &Both, Clock Kind) {
  const CallTree &Tree = Both.New.Tree;
  std::vector<bool> HasChangedChild(Tree.size());
  std::vector<std::pair<double, PathId>> Changes;
  for (PathId Id = Tree.size() - 1; Id != Top; --Id) {
    if (!Tree[Id].Total[Metric::WallNs] &&
        !Both.oldPath(Id).Total[Metric::WallNs])
      continue;
    const Figures &Old = Both.oldPath(Id);
    auto Part = HasChangedChild[Id] ? &Figures::Self : &Figures::Total;
    TimeChange Time = Both.compare(Old.*Part, Tree[Id].*Part, Kind);
    bool IsOwn = Time.isBeyondNoise();
    if (IsOwn && (Kind == Clock::Blocked ||
                  isUnexplained(Time, Old.calls(), Tree[Id].calls())))
      Changes.emplace_back(-std::abs(Time.ns()), Id);
    if (IsOwn || HasChangedChild[Id])
      HasChangedChild[Tree[Id].Parent] = true;
  }
  sort(Changes);
  std::vector<PathId> Paths;
  append_range(Paths, make_second_range(Changes));
  return Paths;
}

} // namespace cygnet
