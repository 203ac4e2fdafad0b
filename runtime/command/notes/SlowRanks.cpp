//===- SlowRanks.cpp - The ranks that the others wait for, and why --------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "notes/SlowRanks.h"

using namespace llvm;

namespace cygnet {

namespace {
/// The means over some ranks.
struct RankSide {
  uint64_t Ranks = 0;
  double WaitNs = 0;
  std::vector<double> BusyNs;
};

class CauseFinder {
public:
  CauseFinder(const Profile &Run, const RankSide &Slow, const RankSide &Others)
      : Run(Run), Paths(Run.Load.Paths), Slow(Slow), Others(Others),
        Blame(Paths.size()) {}

  /// A cause must have more than \p ErrorNs of the blame.
  void find(double ErrorNs, SlowRanks &Found);

private:
  double leadOf(size_t Id) const { return Slow.BusyNs[Id] - Others.BusyNs[Id]; }
  /// Whether one side hardly runs the path at all.
  bool isOneSided(size_t Id) const {
    return 10 * std::min(Slow.BusyNs[Id], Others.BusyNs[Id]) <
           std::abs(leadOf(Id));
  }
  void passBlameDown();
  /// Calls \p Visit with each path that has blame, that can be named, and whose
  /// site is not above it too.
  template <typename Visitor> void forEachSuspect(Visitor Visit) const;

  const Profile &Run;
  ArrayRef<Balance::Path> Paths;
  const RankSide &Slow, &Others;
  std::vector<double> Blame;
};
} // namespace

void CauseFinder::passBlameDown() {
  struct Children {
    double Lead = 0, Gained = 0, GainedAlone = 0, LostAlone = 0;
  };
  std::vector<Children> Beneath(Paths.size());
  // A thread that does not call MPI may only sleep, so its lead counts only if
  // the others do not explain the waits.
  double WholeLead = Others.WaitNs - Slow.WaitNs, OfMpiThreads = 0;
  for (size_t Id = 1; Id < Paths.size(); ++Id)
    OfMpiThreads += Paths[Id].StartsMpiThread ? leadOf(Id) : 0;
  auto CountedLead = [&](size_t Id) {
    bool IsAside = !Paths[Id].Parent && !Paths[Id].StartsMpiThread;
    return IsAside && 2 * OfMpiThreads >= WholeLead ? 0 : leadOf(Id);
  };
  for (size_t Id = 1; Id < Paths.size(); ++Id) {
    Children &Sums = Beneath[Paths[Id].Parent];
    double Lead = CountedLead(Id);
    Sums.Lead += Lead;
    if (isOneSided(Id))
      (Lead > 0 ? Sums.GainedAlone : Sums.LostAlone) += std::abs(Lead);
    else
      Sums.Gained += std::max(Lead, 0.0);
  }
  Blame[0] = WholeLead;
  for (size_t Id = 1; Id < Paths.size(); ++Id) {
    size_t Parent = Paths[Id].Parent;
    const Children &Sums = Beneath[Parent];
    double Lead = CountedLead(Id);
    if (Lead <= 0 || !Blame[Parent])
      continue;
    // What only the slow ranks run may stand for what only the others run, as
    // at the two edges of a domain.
    double NetAlone = std::max(Sums.GainedAlone - Sums.LostAlone, 0.0);
    if (isOneSided(Id))
      Lead *= NetAlone / Sums.GainedAlone;
    double OwnLead = (Parent ? leadOf(Parent) : WholeLead) - Sums.Lead;
    if (Lead > 0)
      Blame[Id] = Blame[Parent] * Lead /
                  (Sums.Gained + NetAlone + std::max(OwnLead, 0.0));
  }
}

template <typename Visitor>
void CauseFinder::forEachSuspect(Visitor Visit) const {
  for (size_t Id = 1; Id < Paths.size(); ++Id) {
    const Site &Named = Run.Sites[Paths[Id].Site];
    if (!Blame[Id] || Named.isWait() ||
        (Named.is(WorksForCaller) && !Named.isMpi()))
      continue;
    size_t Outer = Paths[Id].Parent;
    while (Outer && Paths[Outer].Site != Paths[Id].Site)
      Outer = Paths[Outer].Parent;
    if (!Outer)
      Visit(Id, Paths[Id].Site);
  }
}

void CauseFinder::find(double ErrorNs, SlowRanks &Found) {
  passBlameDown();
  std::vector<double> OfSite(Run.Sites.size());
  std::vector<size_t> ChiefPath(Run.Sites.size());
  forEachSuspect([&](size_t Id, SiteId Named) {
    OfSite[Named] += Blame[Id];
    if (!ChiefPath[Named] || Blame[Id] > Blame[ChiefPath[Named]])
      ChiefPath[Named] = Id;
  });
  double LeastNs = std::max(Blame[0] / 3, ErrorNs);
  std::vector<bool> IsCause;
  IsCause.reserve(OfSite.size());
  for (double Ns : OfSite)
    IsCause.push_back(Ns > LeastNs);
  for (auto [Named, Ns] : enumerate(OfSite))
    for (size_t Id = Ns > LeastNs ? Paths[ChiefPath[Named]].Parent : 0; Id;
         Id = Paths[Id].Parent)
      IsCause[Paths[Id].Site] = false;
  std::optional<SiteId> Cause;
  for (auto [Named, Ns] : enumerate(OfSite))
    if (IsCause[Named] && (!Cause || Ns > OfSite[*Cause]))
      Cause = Named;
  if (!Cause)
    return;
  for (size_t Id = ChiefPath[*Cause]; Id; Id = Paths[Id].Parent)
    Found.Cause.push_back(Paths[Id].Site);
  std::reverse(Found.Cause.begin(), Found.Cause.end());
  forEachSuspect([&](size_t Id, SiteId Named) {
    if (Named != *Cause)
      return;
    addTo(Found.SlowNs, toWhole(Slow.BusyNs[Id]));
    addTo(Found.OthersNs, toWhole(Others.BusyNs[Id]));
  });
}

/// Returns the most by which chance may part the waits of equal ranks.
static double errorOfWaits(const Profile &Run, double RunNs, double WaitNs) {
  SampledTime All = Run.total().wall();
  double SampleNs = double(All.Ns) / std::max<uint64_t>(All.Samples, 1);
  double Deviation = std::sqrt(
      SampleNs * WaitNs * std::max(1 - WaitNs / std::max(RunNs, 1.0), 0.25));
  // The range of many figures is wider than that of two. A rank's doubtful time
  // may all be misplaced.
  double Ranks = Run.Load.Ranks.size();
  return (2 * std::sqrt(2 * std::log(Ranks)) + 1) * Deviation +
         Run.total()[Metric::DoubtfulNs] / Ranks;
}

std::optional<SlowRanks> findSlowRanks(const Profile &Run) {
  const Balance &Load = Run.Load;
  if (Load.Groups.size() < 2)
    return std::nullopt;
  double RunNs = 0, MeanWaitNs = 0;
  // This has the shortest wait of each group.
  std::map<unsigned, uint64_t> GroupsWaitNs;
  const RankTimes *Slowest = &Load.Ranks.front();
  for (const RankTimes &Rank : Load.Ranks) {
    RunNs = std::max<double>(RunNs, Rank.RunNs);
    MeanWaitNs += double(Rank.WaitNs) / Load.Ranks.size();
    Slowest = Rank.WaitNs < Slowest->WaitNs ? &Rank : Slowest;
    uint64_t &LeastNs =
        GroupsWaitNs.try_emplace(Rank.Group, Rank.WaitNs).first->second;
    LeastNs = std::min(LeastNs, Rank.WaitNs);
  }
  // A smaller lead is not worth the search.
  constexpr double LeastLeadNs = 10e6, LeastLeadShare = 0.05;
  double ErrorNs = errorOfWaits(Run, RunNs, MeanWaitNs);
  double MostSlowNs = Slowest->WaitNs +
                      std::max({LeastLeadNs, LeastLeadShare * RunNs, ErrorNs});

  RankSide Slow, Others;
  auto SideOf = [&](unsigned Group) -> RankSide & {
    return GroupsWaitNs[Group] <= MostSlowNs ? Slow : Others;
  };
  for (const auto &[Key, Group] : Load.Groups)
    SideOf(Key).Ranks += Group.Ranks;
  if (!Others.Ranks)
    return std::nullopt;
  Slow.BusyNs = Others.BusyNs = std::vector<double>(Load.Paths.size());
  for (const auto &[Key, Group] : Load.Groups) {
    RankSide &Side = SideOf(Key);
    for (auto [Ns, Mean] : zip_first(Group.BusyNs, Side.BusyNs))
      Mean += double(Ns) / Side.Ranks;
  }
  SlowRanks Found;
  Found.Ranks = {Slowest->Rank};
  for (const RankTimes &Rank : Load.Ranks) {
    RankSide &Side = SideOf(Rank.Group);
    Side.WaitNs += double(Rank.WaitNs) / Side.Ranks;
    if (&Side == &Slow && &Rank != Slowest)
      Found.Ranks.push_back(Rank.Rank);
  }
  CauseFinder(Run, Slow, Others).find(ErrorNs / 2, Found);
  return Found;
}

} // namespace cygnet
