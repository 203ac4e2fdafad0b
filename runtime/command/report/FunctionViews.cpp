//===- FunctionViews.cpp - Tables with a row for each function ------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "report/Views.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cygnet {

void Views::hottest(size_t Limit) {
  Columns Shown(Run, {column::Calls, column::Cpu, column::CpuShare,
                      column::CpuError, column::TotalCpu, column::TotalCpuShare,
                      column::OffCpu, column::Work, column::WorkShare});
  // The table must have the column that the user sorts by.
  if (!Run.has(Metric::CpuNs) || Options.Sort == SortKey::Self ||
      Options.Sort == SortKey::Total ||
      countedBy(Options.Sort).value_or(Metric::Work) != Metric::Work)
    Shown = figureColumns({column::Cpu, column::OffCpu}, /*AreTotals=*/false);
  Table Rows = table(Shown.headings("function"), Limit);
  for (SiteId Id : sortedSites(SortKey::Cpu))
    if (!Run.Sites[Id].isWait())
      Rows.add([&] { return Shown.cells(Run.Sites[Id], nameCell(Id)); });
  show(std::move(Rows), NoCalls, "",
       {"total_cpu", "work%", "ready", "idle_blame", "bytes"});
}

void Views::longestOffCpu(size_t Limit) {
  if (!Run.has(Metric::CpuNs))
    return;
  const Metrics &Whole = Run.total();
  // A few preemptions are not worth a table.
  uint64_t LeastNs = Whole[Metric::WallNs] / 50;
  Columns Shown(Run, {column::Calls, column::OffCpu, column::OffCpuShare,
                      column::OffCpuError, column::Ready});
  Table Rows = table(Shown.headings("function"), Limit);
  // `read` or `poll` alone says little, so a library call has a row for each
  // of its callers.
  std::vector<Path> Blocked;
  std::map<std::pair<SiteId, std::optional<SiteId>>, size_t> ByCaller;
  for (SiteId Id : sortedSites(SortKey::Name))
    if (!Run.Sites[Id].is(WorksForCaller))
      Blocked.push_back({Run.Sites[Id], Top, Id});
  for (PathId Id = Top + 1; Id < Run.Tree.size(); ++Id) {
    const Path &Node = Run.Tree[Id];
    if (!Run.siteOf(Id).is(WorksForCaller) || !PassesFilter[Node.Site])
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
          return Shown.cells(Row, {Cell::Form::Site, name(Row.Site) + Caller,
                                   double(Row.Site)});
        },
        Run.Sites[Row.Site].isWait());
  }
  show(std::move(Rows), "", "Off the CPU");
}

void Views::flat() {
  Columns Shown =
      figureColumns({column::Cpu, column::CpuShare, column::CpuError,
                     column::TotalCpu, column::OffCpu},
                    /*AreTotals=*/false);
  Table Rows = table(Shown.headings("function"));
  for (SiteId Id : sortedSites(SortKey::Cpu)) {
    const Site &Row = Run.Sites[Id];
    Rows.add([&] { return Shown.cells(Row, nameCell(Id)); }, Row.isWait());
  }
  show(std::move(Rows), NoCalls, "",
       {"error", "total_cpu", "off_cpu", "work%", "ready", "idle_blame",
        "bytes"});
}

void Views::work() {
  // A function's work includes that of its inlined and skipped callees, and its
  // copying of memory. So its time here includes that of their frames.
  std::vector<Figures> Own(Run.Sites.begin(), Run.Sites.end());
  std::vector<PathId> OwnerOf(Run.Tree.size());
  for (PathId Id = Top + 1; Id < Run.Tree.size(); ++Id) {
    const Path &Node = Run.Tree[Id];
    SiteKind Kind = Run.siteOf(Id).Kind;
    bool IsFrame = Node.Parent &&
                   (Kind == SiteKind::Unprobed || Kind == SiteKind::InLibrary);
    OwnerOf[Id] = IsFrame ? OwnerOf[Node.Parent] : Id;
    if (IsFrame)
      Own[Run.Tree[OwnerOf[Id]].Site].Self += Node.Self;
  }
  Columns Shown(Run, {column::Calls, column::Work, column::WorkShare,
                      column::TotalWork, column::Cpu, column::CpuShare});
  Table::Row Headings = Shown.headings("ns_per_work");
  Headings.emplace_back("function");
  Table Rows = table(Headings);
  for (SiteId Id : sortedSites(SortKey::Work))
    if (uint64_t Work = Own[Id].Self[Metric::Work])
      Rows.add([&] {
        SampledTime Time = Own[Id].Self.cpu();
        double Each = double(Time.Ns) / Work;
        Table::Row Cells = Shown.cells(
            Own[Id], Time.Samples
                         ? Cell(Cell::Form::Number, formatv("{0:f2}", Each),
                                Each, Time.Samples < FewSamples ? "~" : "")
                         : Cell::none());
        Cells.push_back(nameCell(Id));
        return Cells;
      });
  show(std::move(Rows), "");
}

void Views::libraryCalls(size_t Limit, bool OnlyMpi) {
  Columns Shown(Run, {column::Calls, column::Self, column::SelfShare,
                      column::Cpu, column::OffCpu, column::Sent,
                      column::Received, column::Bytes});
  Table Rows = table(Shown.headings("function"), Limit);
  // A call's row has the time of the frames inside it. A library's frame that
  // is inside no call has a row of its own.
  std::vector<Figures> Own(Run.Sites.size());
  std::vector<std::optional<SiteId>> RowOf(Run.Tree.size());
  for (PathId Id = Top + 1; Id < Run.Tree.size(); ++Id) {
    const Path &Node = Run.Tree[Id];
    SiteKind Kind = Run.siteOf(Id).Kind;
    if (Node.IsUncounted && Kind != SiteKind::Probes)
      RowOf[Id] = RowOf[Node.Parent];
    if (!RowOf[Id] &&
        (OnlyMpi ? format::isMpi(Kind)
                 : format::isLibraryCall(Kind) || Kind == SiteKind::InLibrary))
      RowOf[Id] = Node.Site;
    if (RowOf[Id])
      Own[*RowOf[Id]] +=
          {Node.Self, RowOf[Id] == Node.Site ? Node.Total : Metrics(),
           Run.Sites[*RowOf[Id]].IsUncounted};
  }
  std::vector<SiteId> Ids = sortedSites(SortKey::Name);
  erase_if(Ids, [&](SiteId Id) {
    return !Own[Id].calls() && !Own[Id].Self[Metric::WallNs];
  });
  stable_sort(Ids, [&](SiteId Left, SiteId Right) {
    return isBefore(Own[Left], Run.Sites[Left].Label, Own[Right],
                    Run.Sites[Right].Label, SortKey::Self);
  });
  for (SiteId Id : Ids)
    Rows.add([&] { return Shown.cells(Own[Id], nameCell(Id)); },
             Run.Sites[Id].isWait());
  show(std::move(Rows), OnlyMpi ? "" : "No library call was recorded.",
       OnlyMpi ? "MPI calls" : "Library calls", {"cpu", "off_cpu"});
}

void Views::serialCode(size_t Limit) {
  if (!hasIdleBlame())
    return;
  std::vector<Figures> Serial(Run.Sites.size());
  std::vector<bool> IsSerial(Run.Tree.size());
  for (PathId Id = Top + 1; Id < Run.Tree.size(); ++Id) {
    const Path &Node = Run.Tree[Id];
    IsSerial[Id] = Node.IsUncounted ? IsSerial[Node.Parent]
                                    : Node.Self[Metric::IdleBlameNs] != 0;
    if (IsSerial[Id])
      Serial[Run.answerableFor(Run.Tree, Id)].Self += Node.Self;
  }
  auto BlameOf = [&](SiteId Id) {
    return Serial[Id].Self[Metric::IdleBlameNs];
  };
  std::vector<SiteId> Ids = sortedSites(SortKey::Name);
  erase_if(Ids, [&](SiteId Id) { return !BlameOf(Id); });
  stable_sort(Ids, [&](SiteId Left, SiteId Right) {
    return BlameOf(Left) > BlameOf(Right);
  });
  Columns Shown(Run, {column::IdleBlame, column::Self});
  Table Rows = table(Shown.headings("function"), Limit);
  for (SiteId Id : Ids)
    Rows.add([&] { return Shown.cells(Serial[Id], nameCell(Id)); });
  show(std::move(Rows), "", "Serial code that left OpenMP's workers idle");
}

static Cell meanCell(uint64_t Sum, uint64_t Count) {
  double Mean = double(Sum) / Count;
  return Sum % Count ? Cell(Cell::Form::Count, formatv("{0:f1}", Mean), Mean)
                     : Cell::count(Sum / Count);
}

/// Appends the least, mean and most of a time whose sum over ranks is \p Sum.
static void addSpread(Table::Row &Cells, SampledTime Sum, uint64_t LeastNs,
                      uint64_t MostNs, size_t Ranks) {
  for (uint64_t Ns : {LeastNs, Sum.Ns / Ranks, MostNs}) {
    double Share = Sum.Ns ? double(Ns) / Sum.Ns : 0;
    double Samples = std::min<double>(Sum.Samples * Share + 0.5, FewSamples);
    Cells.push_back(
        Cell::time(SampledTime{Ns, static_cast<uint64_t>(Samples)}));
  }
}

void Views::perRank(size_t Limit) {
  if (Run.Ranks.size() < 2)
    return;
  bool IsTotal = Options.Sort == SortKey::Total;
  auto Part = IsTotal ? &Figures::Total : &Figures::Self;
  SmallVector<Column> Times = {IsTotal ? column::Total : column::Self,
                               IsTotal ? column::TotalCpu : column::Cpu};
  erase_if(Times, [&](const Column &Time) { return !Run.has(Time.Id); });
  Table::Row Headings;
  for (const Column &Spread :
       concat<const Column>(ArrayRef(column::Calls), ArrayRef(Times)))
    for (StringRef Suffix : {"_least", "_mean", "_most"})
      Headings.emplace_back((Spread.Heading + Suffix).str());
  if (Run.has(Metric::Work))
    append_range(Headings, Table::Row{"work_least", "work_mean", "work_most"});
  append_range(Headings, Table::Row{"slowest", "function"});

  Table Rows = table(Headings, Limit);
  for (SiteId Id : sortedSites(SortKey::Cpu)) {
    const Site &Row = Run.Sites[Id];
    auto MakeCells = [&] {
      const Metrics &Least = Row.LeastPerRank.*Part,
                    &Most = Row.MostPerRank.*Part;
      Table::Row Cells = {Cell::count(Row.LeastPerRank.calls()),
                          meanCell(Row.calls(), Run.Ranks.size()),
                          Cell::count(Row.MostPerRank.calls())};
      for (const Column &Time : Times)
        addSpread(Cells, Time.TimeOf(Row.*Part), Least[Time.Id], Most[Time.Id],
                  Run.Ranks.size());
      if (Run.has(Metric::Work))
        append_range(Cells, Table::Row{Cell::count(Least[Metric::Work]),
                                       meanCell((Row.*Part)[Metric::Work],
                                                Run.Ranks.size()),
                                       Cell::count(Most[Metric::Work])});
      size_t Slowest = IsTotal ? Row.SlowestInTotal : Row.SlowestInSelf;
      Cells.push_back(
          Most[Metric::WallNs]
              ? Cell::number(Run.rankName(Run.Ranks[Slowest]), Slowest)
              : Cell::none());
      Cells.push_back(nameCell(Id));
      return Cells;
    };
    Rows.add(MakeCells, Row.isWait());
  }
  show(std::move(Rows), "", Run.hasRanks() ? "Per rank" : "Per process",
       {"calls_least", "calls_most", "cpu_least", "cpu_mean", "cpu_most",
        "total_cpu_least", "total_cpu_mean", "total_cpu_most", "work_least",
        "work_mean"});
}

} // namespace cygnet
