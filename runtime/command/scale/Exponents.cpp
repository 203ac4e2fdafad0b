//===- Exponents.cpp - How each function grows over several runs ----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "scale/Exponents.h"
#include "diff/Matching.h"

using namespace llvm;

namespace cygnet {

/// Fits a line by weighted least squares. \p Variances are those of the
/// logarithms of the values, and are empty for exact ones.
static void fitExponent(ArrayRef<SizedRun> Runs, ArrayRef<double> Variances,
                        Series &Fitted) {
  double Weights = 0, SumX = 0, SumY = 0, SumXX = 0, SumXY = 0;
  std::set<double> Sizes;
  for (auto [Index, Run, Value] : enumerate(Runs, Fitted.Values)) {
    if (Value <= 0)
      continue;
    double Weight = Variances.empty() ? 1 : 1 / Variances[Index];
    double X = std::log(Run.Size / Runs.front().Size), Y = std::log(Value);
    Sizes.insert(Run.Size);
    Weights += Weight;
    SumX += Weight * X;
    SumY += Weight * Y;
    SumXX += Weight * X * X;
    SumXY += Weight * X * Y;
  }
  double Spread = Weights ? SumXX - SumX * SumX / Weights : 0;
  if (Sizes.size() < 2 || Spread <= 0)
    return;
  Fitted.Exponent = (SumXY - SumX * SumY / Weights) / Spread;
  Fitted.Error = Variances.empty() ? 0 : 1.96 / std::sqrt(Spread);
}

/// Calls say nothing of the loops inside a function, and work nothing of its
/// waits. So time decides where it tells another story beyond its error.
static std::optional<Measure> chooseMeasure(const Grower &Row) {
  constexpr double LargestUsefulError = 0.6, Slack = 0.15;
  const Series &Time = Row.by(Measure::Time);
  bool HasTime = Time.Exponent && Time.Error <= LargestUsefulError;
  Measure Exact =
      Row.by(Measure::Work).Exponent ? Measure::Work : Measure::Calls;
  std::optional<double> Counted = Row.by(Exact).Exponent;
  if (!HasTime || !Counted)
    return HasTime   ? Measure::Time
           : Counted ? std::optional(Exact)
                     : std::nullopt;
  double Excess = *Time.Exponent - *Counted;
  bool IsTimeTruer =
      Exact == Measure::Work
          ? Excess > Time.Error + Slack
          : std::abs(Excess) > Time.Error + Slack || std::abs(*Counted) < Slack;
  return IsTimeTruer ? Measure::Time : Exact;
}

static constexpr Metric MetricOfMeasure[] = {Metric::Work, Metric::Calls,
                                             Metric::WallNs};

/// Returns for each measure the most that one rank has.
static Metrics mostOfAnyRank(const Profile &Run) {
  Metrics Most;
  for (const RankInfo &Rank : Run.Ranks)
    for (Metric Id : MetricOfMeasure)
      Most[Id] = std::max(Most[Id], Rank.Sum[Id]);
  return Most;
}

static void weigh(const Profile &Largest, const Metrics &Busiest, Grower &Row) {
  auto ShareOf = [&](Measure Kind) {
    double Whole = Busiest[MetricOfMeasure[static_cast<size_t>(Kind)]];
    return Whole ? std::min(Row.by(Kind).Values.back() / Whole, 1.0) : 0;
  };
  const Metrics &Whole = Largest.total();
  Row.Share = Whole[Metric::Work] || Whole[Metric::WallSamples] >= FewSamples
                  ? std::max(ShareOf(Measure::Work), ShareOf(Measure::Time))
                  : ShareOf(Measure::Calls);
  // What is cheap in small runs may still be the whole cost of a large one.
  constexpr double NotableShare = 0.01, SteepExponent = 1.3, NotableCount = 100;
  Row.Matters = Row.Share >= NotableShare ||
                (Row.Chief != Measure::Time && Row.exponent() > SteepExponent &&
                 Row.by(Row.Chief).Values.back() >= NotableCount);
}

/// \p InRuns has the function's site in each run, or null.
static std::optional<Grower> measureGrower(ArrayRef<SizedRun> Runs,
                                           ArrayRef<const Site *> InRuns) {
  // Two runs of one program differ by about this much in their speed.
  constexpr double RunsDeviation = 0.05;
  Grower Row;
  Row.Name = InRuns.back()->Label;
  Row.Short = InRuns.back()->Short;
  Row.IsWait = InRuns.back()->isWait();
  std::vector<double> Variances;
  for (const Site *Named : InRuns) {
    Figures Most = Named ? Named->MostPerRank : Figures();
    bool IsRegion = Named && format::isRegionOrRequest(Named->Kind);
    const Metrics &Cost = IsRegion ? Most.Total : Most.Self;
    for (auto [Next, Id] : zip_equal(Row.ByMeasure, MetricOfMeasure))
      Next.Values.push_back(Id == Metric::Calls ? Most.calls() : Cost[Id]);
    Variances.push_back(RunsDeviation * RunsDeviation +
                        1.0 / std::max<uint64_t>(Cost.wall().Samples, 1));
  }
  for (auto [Next, Id] : zip_equal(Row.ByMeasure, MetricOfMeasure))
    if (all_of(Runs,
               [Id = Id](const SizedRun &Run) { return Run.Figures.has(Id); }))
      fitExponent(
          Runs, Id == Metric::WallNs ? Variances : std::vector<double>(), Next);
  std::optional<Measure> Chief = chooseMeasure(Row);
  if (!Chief)
    return std::nullopt;
  Row.Chief = *Chief;
  return Row;
}

Expected<std::vector<Grower>> findGrowers(ArrayRef<SizedRun> Runs) {
  const Profile &Largest = Runs.back().Figures;
  std::vector<std::vector<const Site *>> BySite(
      Largest.Sites.size(), std::vector<const Site *>(Runs.size()));
  for (auto [Index, Run] : enumerate(Runs)) {
    auto Matches = matchSites(Run.Figures.Sites, Largest.Sites);
    if (Error Failure = requireSameProgram(Run.Figures, Largest, Matches))
      return Failure;
    for (auto [Named, Match] : zip_equal(Run.Figures.Sites, Matches))
      if (Match && Named.IsInTree)
        BySite[*Match][Index] = &Named;
  }
  std::vector<Grower> Rows;
  Metrics Busiest = mostOfAnyRank(Largest);
  for (ArrayRef<const Site *> InRuns : BySite) {
    // The start and end of MPI say nothing of the program.
    const Site *Named = InRuns.back();
    if (!Named || Named->IsUncounted ||
        (Named->isMpi() && (StringRef(Named->Name).starts_with("MPI_Init") ||
                            Named->Name == "MPI_Finalize")))
      continue;
    if (std::optional<Grower> Row = measureGrower(Runs, InRuns))
      weigh(Largest, Busiest, Rows.emplace_back(std::move(*Row)));
  }
  // A wait is the effect of something else. Close exponents are as good as
  // equal, so then the costlier function comes first.
  auto Order = [](const Grower &Row) {
    return std::tuple(
        Row.Matters, !Row.IsWait,
        std::round(4 * (Row.exponent() - Row.by(Row.Chief).Error / 2)),
        Row.Share, Row.by(Measure::Calls).Values.back());
  };
  stable_sort(Rows, [&](const Grower &Left, const Grower &Right) {
    return Order(Left) > Order(Right);
  });
  return Rows;
}

} // namespace cygnet
