//===- ScaleReport.cpp - The words and tables of cygnet scale -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "scale/ScaleReport.h"
#include "notes/Caveats.h"
#include "notes/MpiSummary.h"
#include "selection/Quote.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cygnet {

StringRef nameOf(Measure Kind) {
  static constexpr StringRef Names[] = {"work", "calls", "time"};
  return Names[static_cast<size_t>(Kind)];
}

std::string showExponent(double Exponent) {
  return formatv("{0:f2}", std::abs(Exponent) < 0.005 ? 0 : Exponent);
}

std::string showSize(double Size) {
  return formatv("{0}", llvm::format("%.12g", Size));
}

static Table tableOfRuns(ArrayRef<SizedRun> Runs) {
  Table Rows({"size", "ranks", "wall", "efficiency", "run"}, /*Limit=*/0);
  for (const SizedRun &Run : Runs)
    Rows.add([&]() -> Table::Row {
      std::optional<MpiSummary> Mpi = summariseMpi(Run.Figures);
      return {showSize(Run.Size), Cell::count(Run.Figures.Ranks.size()),
              Cell::time(Run.Figures.wallNs()),
              Mpi && Mpi->Use ? Cell::share(Mpi->Use->parallel(), 1)
                              : Cell::none(),
              printable(Run.Figures.Processes.front().File)};
    });
  return Rows;
}

static Table tableOfGrowers(ArrayRef<Grower> Growers,
                            const ScaleOptions &Options) {
  Table Rows(
      {"exponent", "by", "work", "calls", "time", "error", "share", "function"},
      Options.Limit);
  for (const Grower &Row : Growers) {
    auto MakeCells = [&] {
      Table::Row Cells = {showExponent(Row.exponent()),
                          nameOf(Row.Chief).str()};
      for (const Series &Next : Row.ByMeasure)
        Cells.emplace_back(Next.Exponent ? showExponent(*Next.Exponent) : "-");
      const Series &Time = Row.by(Measure::Time);
      Cells.emplace_back(Time.Exponent ? "+-" + showExponent(Time.Error) : "-");
      Cells.push_back(Cell::share(Row.Share, 1));
      Cells.emplace_back(Options.FullNames ? Row.Name : Row.Short);
      return Cells;
    };
    Rows.add(MakeCells, Row.IsWait || !Row.Matters);
  }
  return Rows;
}

static std::string describeGrower(const Grower &Row, StringRef Verdict,
                                  StringRef Size) {
  const Series &Chief = Row.by(Row.Chief);
  return formatv("{0} {1}: its {2} {3} as {4}^{5}{6}, and it has {7} of the "
                 "largest run.",
                 Row.Short, Verdict, nameOf(Row.Chief),
                 Row.Chief == Measure::Calls ? "go" : "goes", Size,
                 showExponent(Row.exponent()),
                 Chief.Error ? " +-" + showExponent(Chief.Error) : "",
                 showShare(Row.Share, 1));
}

ScaleReport::ScaleReport(ArrayRef<SizedRun> Runs, ArrayRef<Grower> Growers,
                         const ScaleOptions &Options) {
  Title = formatv(
      "{0}: {1}, {2} {3}{4}", Runs.back().Figures.Processes.front().Program,
      counted(Runs.size(), "run"), Options.IsByRanks ? "on" : "of sizes",
      join(map_range(Runs,
                     [](const SizedRun &Run) { return showSize(Run.Size); }),
           ", "),
      Options.IsByRanks ? " ranks" : "");
  StringRef Size = Options.IsByRanks ? "ranks" : "size";
  if (!Growers.empty() && Growers.front().Matters)
    Findings.push_back(describeGrower(
        Growers.front(), Options.IsByRanks ? "scales worst" : "grows fastest",
        Size));
  const auto *Wait = find_if(
      Growers, [](const Grower &Row) { return Row.Matters && Row.IsWait; });
  if (Wait != Growers.end() && Wait != Growers.begin() &&
      Wait->exponent() - Wait->by(Wait->Chief).Error >
          std::max(Growers.front().exponent(), 0.1))
    Findings.push_back(describeGrower(*Wait, "waits ever longer", Size));
  if (!Runs.back().Figures.has(Metric::Work))
    Findings.emplace_back(
        "Build with 'cygnet cc --work' to get exact exponents "
        "for the loops inside functions too.");
  for (const SizedRun &Run : Runs)
    for (const Caveat &Noted : caveats(Run.Figures))
      if (is_contained({"missing_ranks", "several_jobs", "incomplete"},
                       StringRef(Noted.Code)))
        Notes.push_back("Size " + showSize(Run.Size) + ": " + Noted.Sentence);
  Tables.push_back({"Runs", tableOfRuns(Runs)});
  Tables.push_back({"Exponents", tableOfGrowers(Growers, Options)});
  Method =
      "An exponent of 1 is linear, 2 is quadratic, and -1 is work that the "
      "ranks share out perfectly. Each figure is of the rank that has most.";
}

Error ScaleReport::print(Screen &Out) const {
  if (Error Failure = Out.checkColumns(Tables))
    return Failure;
  Out.printTitle(Title);
  for (const std::string &Sentence : Findings)
    Out.printSentence(Sentence);
  for (const std::string &Sentence : Notes)
    Out.printNote(Sentence);
  Out.print(Tables);
  Out.printMethod(Method);
  return Error::success();
}

} // namespace cygnet
