//===- MpiSummary.cpp - How much time MPI took, and why -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "notes/MpiSummary.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cygnet {

static std::optional<Efficiency> measureEfficiency(ArrayRef<RankTimes> Ranks) {
  double RunNs = 0, MostNs = 0, SumNs = 0, TeamsNs = 0, TeamsUsefulNs = 0;
  for (const RankTimes &Rank : Ranks) {
    RunNs = std::max<double>(RunNs, Rank.RunNs);
    MostNs = std::max<double>(MostNs, Rank.UsefulNs);
    SumNs += Rank.UsefulNs;
    bool HasTeam = Rank.TeamSize > 1;
    TeamsNs += double(Rank.UsefulNs) * (HasTeam ? Rank.TeamSize : 1);
    TeamsUsefulNs += HasTeam ? Rank.TeamsUsefulNs : Rank.UsefulNs;
  }
  if (!RunNs)
    return std::nullopt;
  Efficiency Use{MostNs ? SumNs / Ranks.size() / MostNs : 1, MostNs / RunNs,
                 std::nullopt};
  if (TeamsNs > SumNs)
    Use.OpenMP = std::min(TeamsUsefulNs / TeamsNs, 1.0);
  return Use;
}

std::optional<MpiSummary> summariseMpi(const Profile &Run) {
  if (!Run.usesMpi())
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
  Summary.Slow = findSlowRanks(Run);
  Summary.Use = measureEfficiency(Run.Load.Ranks);
  return Summary;
}

static std::string describeSlowRanks(const Profile &Run, SlowRanks Slow) {
  sort(Slow.Ranks);
  std::vector<std::string> Names;
  Names.reserve(Slow.Ranks.size());
  for (size_t Rank : Slow.Ranks)
    Names.push_back(Run.rankName(Run.Ranks[Rank]));
  bool IsOne = Names.size() == 1;
  std::string Text =
      (IsOne ? "The others wait for rank " : "The others wait for ranks ") +
      firstFew(Names);
  if (Slow.Cause.empty())
    return Text + ".";
  auto Label = [&](SiteId Id) { return Run.Sites[Id].Short; };
  Text += (IsOne ? ", which is slow in " : ", which are equally slow in ") +
          Label(Slow.Cause.back()) + ": " + showNs(Slow.SlowNs) +
          " against their mean of " + showNs(Slow.OthersNs);
  // A helper's name says little without its callers.
  constexpr size_t MostCallers = 2;
  if (Slow.Cause.size() > 2)
    Text += ", beneath " + join(map_range(ArrayRef(Slow.Cause)
                                              .drop_front()
                                              .drop_back()
                                              .take_back(MostCallers),
                                          Label),
                                " > ");
  return Text + ".";
}

static std::string describeEfficiency(const Efficiency &Use) {
  std::string Text = "Parallel efficiency is " + showShare(Use.parallel(), 1) +
                     ": load balance " + showShare(Use.LoadBalance, 1) +
                     " times communication " + showShare(Use.Communication, 1);
  if (Use.OpenMP)
    Text += ". With OpenMP's " + showShare(*Use.OpenMP, 1) + " it is " +
            showShare(*Use.OpenMP * Use.parallel(), 1);
  return Text + ".";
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
  if (Run.Load.Ranks.size() < 2)
    return Sentences;
  Sentences.push_back(Summary->Slow ? describeSlowRanks(Run, *Summary->Slow)
                                    : "The ranks wait about equally long.");
  if (Summary->Use)
    Sentences.push_back(describeEfficiency(*Summary->Use));
  return Sentences;
}

} // namespace cygnet
