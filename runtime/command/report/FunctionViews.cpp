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
  // `read` or `poll` alone says little, so a library call has a row for each
  // of its callers.
  std::vector<Path> Blocked;
  std::map<std::pair<SiteId, std::optional<SiteId>>, size_t> ByCaller;
  for (SiteId Id : sortedSites(SortKey::Name))
    if (!Run.Sites[Id].isLibraryCall())
      Blocked.push_back({Run.Sites[Id], Top, Id});
  for (PathId Id = Top + 1; Id < Run.Tree.size(); ++Id) {
    const Path &Node = Run.Tree[Id];
    if (!Run.siteOf(Id).isLibraryCall() || !PassesFilter[Node.Site])
      continue;
    auto Caller =
        Node.Parent ? std::optional(Run.Tree[Node.Parent].Site) : std::nullopt;
    auto [Known, IsNew] =
        ByCaller.try_emplace({Node.Site, Caller}, Blocked.size());
    if (IsNew)
      Blocked.push_back({{}, Node.Parent, Node.Site});
    Blocked[Known->second] += Node;
  }
  erase_if(Blocked, [&](const Path &Row) {
    return Row.Self.offCpu().Ns <= LeastNs || !Row.Self.offCpu().Samples;
  });
  stable_sort(Blocked, [&](const Path &Left, const Path &Right) {
    return isBefore(Left, Run.Sites[Left.Site].Label, Right,
                    Run.Sites[Right.Site].Label, SortKey::OffCpu);
  });
  for (const Path &Row : Blocked) {
    std::string Caller =
        Row.Parent ? CallerMark.str() + name(Run.Tree[Row.Parent].Site) : "";
    Rows.add(
        [&] {
          return withCells({}, Shown, Row, Whole, name(Row.Site) + Caller);
        },
        Run.Sites[Row.Site].isWait());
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

void Views::libraryCalls(size_t Limit, bool OnlyMpi) {
  Columns Shown = {Column::Calls, Column::Self, Column::SelfShare};
  append_range(Shown, ifCpuTime({Column::Cpu, Column::OffCpu}));
  Shown.push_back(Column::Bytes);
  Table Rows = table(withHeadings({}, Shown, "function"), Limit);
  for (SiteId Id : sortedSites(SortKey::Self)) {
    const Site &Row = Run.Sites[Id];
    if (OnlyMpi ? Row.isMpi() : Row.isLibraryCall())
      Rows.add([&] { return withCells({}, Shown, Row, Run.total(), name(Id)); },
               Row.isWait());
  }
  print(Rows, OnlyMpi ? "" : "No library call was recorded.",
        OnlyMpi ? "MPI calls" : "Library calls");
}

void Views::serialCode(size_t Limit) {
  if (!hasIdleBlame())
    return;
  // A library call is not the code to change, but its caller is.
  std::vector<Figures> Serial(Run.Sites.size());
  for (PathId Id = Top + 1; Id < Run.Tree.size(); ++Id) {
    const Path &Node = Run.Tree[Id];
    bool IsCallers = Run.siteOf(Id).isLibraryCall() && Node.Parent != Top;
    if (Node.Self[Metric::IdleBlameNs])
      Serial[IsCallers ? Run.Tree[Node.Parent].Site : Node.Site].Self +=
          Node.Self;
  }
  auto BlameOf = [&](SiteId Id) {
    return Serial[Id].Self[Metric::IdleBlameNs];
  };
  std::vector<SiteId> Ids = sortedSites(SortKey::Name);
  erase_if(Ids, [&](SiteId Id) { return !BlameOf(Id); });
  stable_sort(Ids, [&](SiteId Left, SiteId Right) {
    return BlameOf(Left) > BlameOf(Right);
  });
  Columns Shown = {Column::IdleBlame, Column::Self};
  Table Rows = table(withHeadings({}, Shown, "function"), Limit);
  for (SiteId Id : Ids)
    Rows.add([&] {
      return withCells({}, Shown, Serial[Id], Run.total(), name(Id));
    });
  print(Rows, "", "Serial code that left OpenMP's workers idle");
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
      Cells.push_back(Most[Metric::WallNs] ? Run.rankName(Run.Ranks[Slowest])
                                           : "-");
      Cells.push_back(name(Id));
      return Cells;
    };
    Rows.add(MakeCells, Row.isWait());
  }
  print(Rows, "", Run.hasRanks() ? "Per rank" : "Per process");
}

} // namespace cygnet
