//===- RootViews.cpp - Context roots, and their slowest entries -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "report/Views.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cygnet {

static constexpr StringLiteral NoRoots =
    "No context root was entered. Name roots with 'root:PATTERN' in a list.";

void Views::roots(size_t Limit) {
  const CallTree &Tree = Run.Tree;
  auto Roots = to_vector_of<PathId>(make_first_range(Tree.Roots));
  stable_sort(Roots, [&](PathId Left, PathId Right) {
    return isBefore(Tree[Left], Tree[Right]);
  });
  Columns Shown(Run,
                {column::TotalCpu, column::TotalOffCpu, column::TotalWork});
  bool HasTimes = !Run.Past.Entries.empty();
  Table::Row Headings = {"entries", "collected", "scale", "total", "per_entry"};
  if (HasTimes)
    append_range(Headings, Table::Row{"p50", "p99", "max"});
  Table Rows = table(Shown.headings("root", Headings), Limit);
  for (PathId Id : Roots) {
    if (!PassesFilter[Tree[Id].Site])
      continue;
    Rows.add([&] {
      const RootUse &Use = Tree.Roots.at(Id);
      SampledTime Total = Tree[Id].Total.wall();
      Cell Scale = Cell::none(), PerEntry = Cell::none();
      if (Use.Entries && Use.Collected) {
        double Factor = double(Use.Entries) / Use.Collected;
        Scale = Cell::number(formatv("x{0:f2}", Factor), Factor);
      }
      if (Use.Entries && (Use.Collected || Run.HasThreads) && !Run.Span)
        PerEntry = Cell::time(SampledTime{Tree[Id].Self[Metric::DurationNs] /
                                              Use.Entries,
                                          Total.Samples})
                       .undivided();
      Table::Row Cells = {Cell::count(Use.Entries), Cell::count(Use.Collected),
                          Scale, Cell::time(Total), PerEntry};
      if (const EntryTimes *Times = Run.Past.entriesOf(Tree[Id].Site))
        for (uint64_t Ns : {Times->percentileNs(0.5), Times->percentileNs(0.99),
                            Times->longestNs()})
          Cells.push_back(Cell::time(Ns).undivided());
      Cells.resize(Headings.size(), Cell::none());
      return Shown.cells(Tree[Id], nameCell(Tree[Id].Site), std::move(Cells));
    });
  }
  print(std::move(Rows), NoRoots);
}

void Views::addSlowEntry(Table &Rows, const SlowEntry &Entry) const {
  constexpr size_t MostPlaces = 5;
  auto Add = [&](Table::Row Cells) {
    Cells.front().IsSum = false;
    Rows.add([&] { return Cells; });
  };
  auto Remark = [&](const std::string &Text) {
    Add({"-", "-", "-", "-", "  " + Text});
  };
  const ThreadInfo &Thread = Run.Threads[Entry.Thread];
  const format::Process &Process = Run.Processes[Thread.Process].Header;
  std::string Where = "thread " + utostr(Entry.Tid) + ", " + Thread.Name;
  if (Process.RankPlusOne)
    Where += ", of rank " + utostr(Process.RankPlusOne - 1);
  else if (Run.Processes.size() > 1)
    Where += ", of process " + utostr(Process.Pid);
  Add({Cell::time(Entry.Ns), showMoment(Entry.StartNs), Cell::none(),
       Cell::none(), Where});

  SampledTime Rest;
  for (auto [Index, Place] : enumerate(Entry.Places)) {
    if (Index < MostPlaces && Place.Stack != Top) {
      Add({Cell::time(Place.Time), Cell::none(),
           Cell::share(Place.Time.Ns, Entry.SampledNs),
           activityName(Place.Doing).str(),
           "  " + callPath(Run.Past.Stacks, Place.Stack)});
    } else {
      addTo(Rest.Ns, Place.Time.Ns);
      addTo(Rest.Samples, Place.Time.Samples);
    }
  }
  if (Rest.Ns)
    Add({Cell::time(Rest), Cell::none(), Cell::share(Rest.Ns, Entry.SampledNs),
         Cell::none(), "  on other paths"});
  // The runtime's samples and looks are never much further apart than this.
  constexpr uint64_t LongestGapNs = 30'000'000;
  if (Entry.Places.empty())
    Remark(Entry.Ns < LongestGapNs ? "It was too short to have any samples."
                                   : "No sample fell in it.");
  else if (!Entry.WasCollected)
    Remark("It was not collected, so it has no paths; CYGNET_SAMPLE_EVERY=1 "
           "collects all.");
  if (Entry.SampledNs < Entry.Ns)
    Remark("The samples are those of its last " + showNs(Entry.SampledNs) +
           ".");
}

void Views::slowest() {
  constexpr size_t DefaultEntries = 5;
  size_t Limit = Options.Limit.value_or(DefaultEntries);
  std::vector<SiteId> Roots = sortedSites(SortKey::Total);
  erase_if(Roots, [&](SiteId Id) { return !Run.Past.entriesOf(Id); });
  if (!Options.Sort)
    stable_sort(Roots, [&](SiteId Left, SiteId Right) {
      return Run.Past.entriesOf(Left)->longestNs() >
             Run.Past.entriesOf(Right)->longestNs();
    });
  if (Roots.empty())
    print(table({""}),
          Run.Tree.Roots.empty()
              ? StringRef(NoRoots)
              : "No entry was timed. That needs an entry that has ended, a "
                "program that this Cygnet built, and a run without "
                "CYGNET_TIME=off.");
  for (SiteId Root : Roots) {
    const EntryTimes &Times = *Run.Past.entriesOf(Root);
    Table Rows({"time", "began", "share", "state",
                "entry, and where its samples fell"},
               /*Limit=*/0);
    for (const SlowEntry &Entry :
         ArrayRef(Times.Slowest).take_front(Limit ? Limit : SIZE_MAX))
      addSlowEntry(Rows, Entry);
    std::string Title = formatv(
        "{0}: {1}, with a median of {2}, a 99th percentile of {3} and a "
        "maximum of {4}",
        name(Root), counted(Times.count(), "timed entry", "timed entries"),
        showNs(Times.percentileNs(0.5)), showNs(Times.percentileNs(0.99)),
        showNs(Times.longestNs()));
    print(std::move(Rows),
          Title + ". Only a thread's slowest entries are kept, and none of "
                  "those is in this part of the run.",
          Title);
  }
}

} // namespace cygnet
