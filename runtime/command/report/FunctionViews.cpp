//===- FunctionViews.cpp - Tables with a row for each function ------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "report/Views.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cygnet {

void Views::hottest(size_t Limit) {
  Columns Shown = {Column::Calls,    Column::Cpu,      Column::CpuShare,
                   Column::CpuError, Column::TotalCpu, Column::TotalCpuShare,
                   Column::OffCpu};
  // The table must have the column that the user sorts by.
  if (!HasCpuTime || Options.Sort == SortKey::Self ||
      Options.Sort == SortKey::Total)
    Shown = figureColumns({Column::Cpu, Column::OffCpu}, Column::Ready);
  Table Rows = table(withHeadings({}, Shown, "function"), Limit);
  for (SiteId Id : sortedSites(SortKey::Cpu))
    if (!Run.Sites[Id].isWait())
      Rows.add([&] {
        return withCells({}, Shown, Run.Sites[Id], Run.total(), name(Id));
      });
  print(Rows, NoCalls);
}

void Views::longestOffCpu(size_t Limit) {
  const Metrics &Whole = Run.total();
  // A few preemptions are not worth a table.
  uint64_t LeastNs = Whole[Metric::WallNs] / 50;
  Columns Shown = {Column::Calls, Column::OffCpu, Column::OffCpuShare,
                   Column::OffCpuError, Column::Ready};
  Table Rows = table(withHeadings({}, Shown, "function"), Limit);
  for (SiteId Id : sortedSites(SortKey::OffCpu)) {
    const Site &Row = Run.Sites[Id];
    if (Row.Self.offCpu().Ns > LeastNs && Row.Self.offCpu().Samples)
      Rows.add([&] { return withCells({}, Shown, Row, Whole, name(Id)); },
               Row.isWait());
  }
  print(Rows, "", "Off the CPU");
}

void Views::flat() {
  Columns Shown =
      figureColumns({Column::Cpu, Column::CpuShare, Column::CpuError,
                     Column::TotalCpu, Column::OffCpu},
                    Column::Ready);
  Table Rows = table(withHeadings({}, Shown, "function"));
  for (SiteId Id : sortedSites(SortKey::Cpu)) {
    const Site &Row = Run.Sites[Id];
    Rows.add([&] { return withCells({}, Shown, Row, Run.total(), name(Id)); },
             Row.isWait());
  }
  print(Rows, NoCalls);
}

static std::string showMean(uint64_t Sum, uint64_t Count) {
  return Sum % Count ? formatv("{0:f1}", double(Sum) / Count).str()
                     : utostr(Sum / Count);
}

/// Appends the least, mean and most of a time whose sum over ranks is \p Sum.
static void addSpread(Table::Row &Cells, SampledTime Sum, uint64_t LeastNs,
                      uint64_t MostNs, size_t Ranks) {
  for (uint64_t Ns : {LeastNs, Sum.Ns / Ranks, MostNs}) {
    double Share = Sum.Ns ? double(Ns) / Sum.Ns : 0;
    double Samples = std::min<double>(Sum.Samples * Share + 0.5, FewSamples);
    Cells.push_back(showTime({Ns, static_cast<uint64_t>(Samples)}));
  }
}

void Views::perRank(size_t Limit) {
  if (Run.Ranks.size() < 2)
    return;
  bool IsTotal = Options.Sort == SortKey::Total;
  auto Part = IsTotal ? &Figures::Total : &Figures::Self;
  SmallVector<StringRef> Names = {"calls", IsTotal ? "total" : "self"};
  if (HasCpuTime)
    Names.push_back(IsTotal ? "total_cpu" : "cpu");
  Table::Row Headings;
  for (StringRef Name : Names)
    for (StringRef Suffix : {"_least", "_mean", "_most"})
      Headings.push_back((Name + Suffix).str());
  Headings.emplace_back("slowest");
  Table Rows = table(withHeadings(Headings, {}, "function"), Limit);

  for (SiteId Id : sortedSites(SortKey::Cpu)) {
    const Site &Row = Run.Sites[Id];
    auto MakeCells = [&] {
      const Metrics &Least = Row.LeastPerRank.*Part,
                    &Most = Row.MostPerRank.*Part;
      Table::Row Cells = {utostr(Row.LeastPerRank.calls()),
                          showMean(Row.calls(), Run.Ranks.size()),
                          utostr(Row.MostPerRank.calls())};
      addSpread(Cells, (Row.*Part).wall(), Least[Metric::WallNs],
                Most[Metric::WallNs], Run.Ranks.size());
      if (HasCpuTime)
        addSpread(Cells, (Row.*Part).cpu(), Least[Metric::CpuNs],
                  Most[Metric::CpuNs], Run.Ranks.size());
      size_t Slowest = IsTotal ? Row.SlowestInTotal : Row.SlowestInSelf;
      Cells.push_back(Most[Metric::WallNs] ? rankName(Run.Ranks[Slowest])
                                           : "-");
      Cells.push_back(name(Id));
      return Cells;
    };
    Rows.add(MakeCells, Row.isWait());
  }
  print(Rows, "",
        Run.Processes.back().Header.RankPlusOne ? "Per rank" : "Per process");
}

} // namespace cygnet
