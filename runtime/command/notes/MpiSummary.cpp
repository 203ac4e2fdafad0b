//===- MpiSummary.cpp - How much time MPI took, and why -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "notes/MpiSummary.h"
#include "text/ShortNames.h"

using namespace llvm;

namespace cygnet {

static void findSlowSite(const Profile &Run, uint64_t Others,
                         MpiSummary &Summary) {
  for (auto [Id, Ns] : enumerate(Run.LeastWaiting->NsBySite)) {
    uint64_t OthersNs = lessOrZero(Run.Sites[Id].BusyNs, Ns) / Others;
    if (lessOrZero(Ns, OthersNs) > Summary.SlowNs - Summary.OthersNs)
      std::tie(Summary.SlowSite, Summary.SlowNs, Summary.OthersNs) =
          std::tuple(Id, Ns, OthersNs);
  }
}

std::optional<MpiSummary> summariseMpi(const Profile &Run) {
  if (!Run.LeastWaiting)
    return std::nullopt;
  MpiSummary Summary;
  for (const RankInfo &Rank : Run.Ranks) {
    addTo(Summary.WholeNs, Rank.MpiThreadsNs);
    addTo(Summary.MpiNs, Rank.Mpi[Metric::WallNs]);
    addTo(Summary.WaitNs, Rank.MpiWaitNs);
  }
  Summary.WholeNs = std::max(Summary.WholeNs, Summary.MpiNs);
  for (const Site &Named : Run.Sites)
    if (Named.isMpi() && StringRef(Named.Name).contains("MPI_Init"))
      addTo(Summary.StartNs, Named.Self[Metric::WallNs]);

  uint64_t Others = count_if(Run.Ranks, std::mem_fn(&RankInfo::usesMpi)) - 1;
  if (!Others)
    return Summary;
  uint64_t LeastNs = Run.Ranks[Run.LeastWaiting->Rank].MpiWaitNs;
  Summary.OthersWaitNs = lessOrZero(Summary.WaitNs, LeastNs) / Others;
  // A smaller lead is not worth the search.
  constexpr uint64_t LeastLeadNs = 10'000'000, LeastLeadDivisor = 20;
  uint64_t RankNs = lessOrZero(Summary.WholeNs, Summary.StartNs) / (Others + 1);
  // A rank's time in waits is a sum of samples, and its doubtful time may all
  // be misplaced.
  SampledTime All = Run.total().wall();
  double SampleNs = double(All.Ns) / std::max<uint64_t>(All.Samples, 1);
  uint64_t ErrorNs = SaturatingAdd(
      toWhole(1.96 *
              std::sqrt(SampleNs * (double(LeastNs) +
                                    double(Summary.OthersWaitNs) / Others))),
      Run.total()[Metric::DoubtfulNs] / (Others + 1));
  if (lessOrZero(Summary.OthersWaitNs, LeastNs) >
      std::max({LeastLeadNs, RankNs / LeastLeadDivisor, ErrorNs})) {
    Summary.AwaitedRank = Run.LeastWaiting->Rank;
    findSlowSite(Run, Others, Summary);
  }
  return Summary;
}

std::vector<std::string> describeMpi(const Profile &Run) {
  std::optional<MpiSummary> Summary = summariseMpi(Run);
  if (!Summary || !Summary->MpiNs)
    return {};
  std::vector<std::string> Sentences = {
      showShare(Summary->MpiNs, Summary->WholeNs) + " of the time is in MPI (" +
      showNs(Summary->MpiNs) + " of " + showNs(Summary->WholeNs) +
      "): " + showShare(Summary->WaitNs, Summary->WholeNs) + " in waits, " +
      showShare(Summary->StartNs, Summary->WholeNs) + " in MPI_Init."};
  if (!Summary->AwaitedRank) {
    if (Summary->OthersWaitNs)
      Sentences.emplace_back("The ranks wait about equally long.");
    return Sentences;
  }
  const RankInfo &Awaited = Run.Ranks[*Summary->AwaitedRank];
  std::string Sentence = "The others wait for rank " + Run.rankName(Awaited);
  if (Summary->SlowSite)
    Sentence += ", which is slow in " +
                shortLabel(Run.Sites[*Summary->SlowSite].Label) + ": " +
                showNs(Summary->SlowNs) + " against their mean of " +
                showNs(Summary->OthersNs);
  Sentences.push_back(Sentence + ".");
  return Sentences;
}

} // namespace cygnet
