//===- RootScaling.cpp - Estimating all entries of a root -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "model/RootScaling.h"
#include <algorithm>

namespace cygnet {

namespace {
/// A factor that scales nothing unless it is over 1.
struct Ratio {
  uint64_t Numerator = 1, Denominator = 1;

  void scale(uint64_t &Value) const {
    if (Denominator && Numerator > Denominator)
      Value = std::min<__uint128_t>(
          (__uint128_t{Value} * Numerator + Denominator / 2) / Denominator,
          UINT64_MAX);
  }
};

struct RootFactors {
  Ratio Counts, Cpu, Blocked, Ready, Wall;
};
} // namespace

static void scaleMetrics(Metrics &Scaled, const RootFactors &Factors) {
  uint64_t OffCpuNs = Scaled.blockedNs();
  for (const MetricInfo &Info : MetricTable)
    if (Info.Scale != Scaling::ByOwnRule && Info.Scale != Scaling::Never &&
        std::as_const(Scaled)[Info.Id])
      (Info.Scale == Scaling::AsCalls     ? Factors.Counts
       : Info.Scale == Scaling::AsCpuTime ? Factors.Cpu
                                          : Factors.Wall)
          .scale(Scaled[Info.Id]);
  Factors.Cpu.scale(Scaled[Metric::CpuNs]);
  for (int Power = 0; Power < 2; ++Power)
    Factors.Cpu.scale(Scaled[Metric::SplitVariance]);
  Factors.Blocked.scale(OffCpuNs);
  Factors.Ready.scale(Scaled[Metric::ReadyNs]);
  addTo(OffCpuNs, Scaled[Metric::ReadyNs]);
  Scaled[Metric::WallNs] = llvm::SaturatingAdd(Scaled[Metric::CpuNs], OffCpuNs);
}

/// Scales what is in and beneath each root of \p Tree.
static void scaleTree(CallTree &Tree,
                      const std::map<SiteId, RootFactors> &FactorsOfRoot,
                      bool IsRootDurationMeasured) {
  static const RootFactors Unscaled;
  std::vector<const RootFactors *> Factors(Tree.size(), &Unscaled);
  for (PathId Id = 1; Id < Tree.size(); ++Id) {
    Path &Node = Tree[Id];
    Factors[Id] = Factors[Node.Parent];
    if (auto Found = FactorsOfRoot.find(Node.Site);
        Node.Parent == Top && Found != FactorsOfRoot.end())
      Factors[Id] = &Found->second;
    scaleMetrics(Node.Self, *Factors[Id]);
    if ((Node.Parent != Top || !IsRootDurationMeasured) &&
        std::as_const(Node.Self)[Metric::DurationNs])
      Factors[Id]->Wall.scale(Node.Self[Metric::DurationNs]);
  }
}

/// Sets \p Factors so that the \p Uncollected time is shared out in proportion
/// to the \p Collected time. Returns the part for which no collected entry has
/// a sample, which becomes the root's self time.
static Metrics shareOut(const Metrics &Uncollected, const Metrics &Collected,
                        RootFactors &Factors) {
  auto Growth = [](uint64_t Known, uint64_t More) {
    return Ratio{llvm::SaturatingAdd(Known, More), Known};
  };
  Factors.Cpu = Growth(Collected.cpu().Ns, Uncollected.cpu().Ns);
  // Time blocked goes only to paths on which a look has found a thread blocked.
  bool HasBlocked = Collected.offCpu().Samples &&
                    Collected.blockedNs() > Collected.offCpu().Ns / 20;
  if (HasBlocked)
    Factors.Blocked = Growth(Collected.blockedNs(), Uncollected.blockedNs());
  Factors.Ready =
      Growth(Collected[Metric::ReadyNs], Uncollected[Metric::ReadyNs]);
  Factors.Wall = Growth(Collected[Metric::WallNs], Uncollected[Metric::WallNs]);

  Metrics Left = Uncollected.heapState();
  Left[Metric::DurationNs] = Uncollected[Metric::DurationNs];
  if (!Collected.cpu().Ns)
    Left[Metric::WallNs] = Left[Metric::CpuNs] = Uncollected.cpu().Ns;
  if (!Collected[Metric::ReadyNs])
    Left[Metric::ReadyNs] = Uncollected[Metric::ReadyNs];
  addTo(Left[Metric::WallNs], Left[Metric::ReadyNs]);
  if (!HasBlocked)
    addTo(Left[Metric::WallNs], Uncollected.blockedNs());
  return Left;
}

CallTree scaleByRoots(UnscaledTrees Trees) {
  CallTree &Tree = Trees.Later;
  if (Trees.Entries.empty())
    return std::move(Tree);

  std::map<SiteId, RootFactors> LaterFactors, FirstFactors;
  for (const auto &[Root, Entries] : Trees.Entries) {
    Ratio Later{lessOrZero(Entries.All, Entries.First), Entries.Later};
    LaterFactors[Root] = Trees.HasUncollectedTime
                             ? RootFactors{Later}
                             : RootFactors{Later, Later, Later, Later, Later};
    // With no later entry collected, only the first ones tell of the calls.
    if (!Entries.Later)
      FirstFactors[Root].Counts = {Entries.All, Entries.First};
  }
  for (auto &[Id, Use] : Tree.Roots)
    Use.LaterCollected = Use.Collected = Tree[Id].calls();
  for (PathId Id = Trees.First[Top].FirstChild; Id != Top;
       Id = Trees.First[Id].NextSibling)
    addTo(Tree.Roots[Tree.child(Top, Trees.First[Id].Site)].Collected,
          Trees.First[Id].calls());

  Tree.addUp();
  std::map<PathId, Metrics> RootsOwn;
  for (const auto &[Root, Time] : Trees.Uncollected) {
    PathId Id = Tree.child(Top, Root);
    Tree.Roots[Id].LaterCpuSamples = Tree[Id].Total[Metric::CpuSamples];
    RootsOwn[Id] = shareOut(Time, Tree[Id].Total, LaterFactors[Root]);
    for (Metric Samples : {Metric::WallSamples, Metric::CpuSamples})
      Tree.Roots[Id].UncollectedSamples[Samples] = Time[Samples];
  }
  scaleTree(Tree, LaterFactors, Trees.HasUncollectedTime);
  scaleTree(Trees.First, FirstFactors, Trees.HasUncollectedTime);
  Tree.merge(Trees.First);
  for (const auto &[Id, Time] : RootsOwn)
    Tree[Id].Self += Time;
  // A root's own calls are known, even if none was collected.
  for (const auto &[Id, Use] : Tree.Roots)
    Tree[Id].Self[Metric::Calls] = std::max(Use.Entries, Use.Collected);
  return std::move(Tree);
}

} // namespace cygnet
