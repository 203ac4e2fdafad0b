//===- Diff.cpp - Two runs, side by side ----------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "diff/Diff.h"
#include "diff/Matching.h"
#include "diff/Renames.h"
#include "model/Labels.h"

using namespace llvm;

namespace cygnet {

static std::vector<DeviceChange> compareDeviceCalls(const Profile &Old,
                                                    const Profile &New) {
  if (Old.DeviceCalls.empty() || New.DeviceCalls.empty())
    return {};
  std::map<std::string, DeviceChange> ByName;
  for (auto [Run, Side] : {std::pair(&Old, &DeviceChange::OldCalls),
                           {&New, &DeviceChange::NewCalls}})
    for (const auto &[Key, Calls] : Run->DeviceCalls) {
      std::string Name = functionName(Run->Sites[Key.second]);
      DeviceChange &Change = ByName[Name];
      Change.Name = Name;
      addTo(Change.*Side, Calls);
    }
  std::vector<DeviceChange> Changes;
  append_range(Changes, make_second_range(ByName));
  return Changes;
}

Expected<Diff> Diff::of(Profile Old, Profile New,
                        const std::optional<std::string> &Per) {
  std::vector<std::optional<SiteId>> Matches = matchSites(Old.Sites, New.Sites);
  if (Error Failure = requireSameProgram(Old, New, Matches))
    return Failure;
  Diff Both;
  for (auto [Run, Side] :
       {std::pair(&Old, &Both.OldIterations), {&New, &Both.NewIterations}})
    if (Error Failure = countIterations(*Run, Per).moveInto(*Side))
      return Failure;
  if (!Per && Old.hasRanks() && New.hasRanks() &&
      Old.Ranks.size() != New.Ranks.size()) {
    Both.IsPerRank = true;
    Both.OldIterations.Count = Old.Ranks.size();
    Both.NewIterations.Count = New.Ranks.size();
  }
  for (auto [Run, Side] :
       {std::pair(&Old, &Both.OldIterations), {&New, &Both.NewIterations}})
    if (Side->Count != Both.divisor())
      Run->scale(double(Both.divisor()) / Side->Count);
  Both.Renamed = matchRenamedFunctions(Old, New, Matches);
  Both.OnDevices = compareDeviceCalls(Old, New);
  Both.HasCpuTime = Old.has(Metric::CpuNs) && New.has(Metric::CpuNs);
  for (const Profile *Run : {&Old, &New})
    for (const RootUse &Use : make_second_range(Run->Tree.Roots))
      Both.Scale =
          std::max(Both.Scale,
                   double(Use.Entries) / std::max<uint64_t>(Use.Collected, 1));
  Both.FirstVanishedSite = New.Sites.size();
  Both.OldSites.resize(New.Sites.size());
  for (auto [Id, Named] : enumerate(Old.Sites)) {
    if (!Named.IsInTree)
      continue;
    if (!Matches[Id]) {
      Matches[Id] = New.Sites.size();
      Site &Vanished = New.Sites.emplace_back(Named);
      static_cast<Figures &>(Vanished) = Vanished.LeastPerRank =
          Vanished.MostPerRank = {};
      Vanished.SlowestInSelf = Vanished.SlowestInTotal = 0;
      Both.OldSites.emplace_back();
    }
    Both.OldSites[*Matches[Id]] = Id;
  }

  assignShortLabels(New.Sites);

  Both.FirstVanishedPath = New.Tree.size();
  std::vector<PathId> NewPaths(Old.Tree.size(), Top);
  for (PathId Id = 1; Id < Old.Tree.size(); ++Id)
    NewPaths[Id] = New.Tree.child(NewPaths[Old.Tree[Id].Parent],
                                  *Matches[Old.Tree[Id].Site]);
  Both.OldPaths.resize(New.Tree.size(), Top);
  for (auto [OldId, NewId] : enumerate(NewPaths))
    Both.OldPaths[NewId] = OldId;
  Both.Old = std::move(Old);
  Both.New = std::move(New);
  return Both;
}

SampledTime Diff::timeOf(const Metrics &Values, Clock Kind) const {
  if (Kind == Clock::Working)
    return HasCpuTime ? Values.cpu() : Values.wall();
  if (!HasCpuTime)
    return {};
  // Looks that found a thread ready say nothing of its time blocked, so only
  // the blocked share of the samples counts.
  SampledTime OffCpu = Values.offCpu();
  uint64_t Ns = Values.blockedNs();
  return {Ns, Ns ? toWhole(double(OffCpu.Samples) * Ns / OffCpu.Ns) : 0};
}

TimeChange Diff::compare(const Metrics &Before, const Metrics &After,
                         Clock Kind) const {
  auto Variance = [&](const Metrics &Values, const Profile &Run) {
    SampledTime Part = timeOf(Values, Kind), Whole = timeOf(Run.total(), Kind);
    // A part with no sample may still have taken the time of one sample.
    constexpr double LeastSampleNs = 2e6;
    double SampleNs = std::max(
        double(Whole.Ns) / std::max<uint64_t>(Whole.Samples, 1), LeastSampleNs);
    // Beneath roots, only the samples of the collected entries divide the time.
    if (&Values != &Run.total())
      SampleNs = std::max(SampleNs, std::min(SampleNs * Scale, Whole.Ns / 3.0));
    return double(Part.Ns) * Part.Ns / std::max<uint64_t>(Part.Samples, 1) +
           SampleNs * SampleNs;
  };
  // The kernel knows a run's whole time, wherever the samples have put it.
  auto BiasNs = [&](const Metrics &Values, const Profile &Run) -> double {
    return &Values == &Run.total()
               ? 0
               : largestBiasNs(timeOf(Values, Kind), timeOf(Run.total(), Kind));
  };
  auto HasTime = [](const Profile &Run) {
    return Run.Processes.front().Header.SamplePeriodNs != 0;
  };
  return {timeOf(Before, Kind).Ns, timeOf(After, Kind).Ns,
          HasTime(Old) && HasTime(New)
              ? 3 * std::sqrt(Variance(Before, Old) + Variance(After, New)) +
                    BiasNs(Before, Old) + BiasNs(After, New)
              : INFINITY};
}

} // namespace cygnet
