//===- EntryViews.cpp - Roots, regions, requests and their entries --------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "report/Views.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cygnet {

static constexpr StringLiteral NoRoots =
    "No context root was entered. Name roots with 'root:PATTERN' in a list.";

static void addPercentiles(Table::Row &Cells, const EntryTimes *Times) {
  for (double Part : {0.5, 0.99, 1.0})
    Cells.push_back(!Times ? Cell::none()
                           : Cell::time(Part < 1 ? Times->percentileNs(Part)
                                                 : Times->longestNs())
                                 .undivided());
}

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
      const EntryTimes *Times = Run.Past.entriesOf(Tree[Id].Site);
      uint64_t Ns = SaturatingAdd(Tree[Id].Self[Metric::DurationNs],
                                  Times ? Times->SuspendedNs : 0);
      if (Use.Entries && (Use.Collected || Run.HasThreads) && !Run.Span)
        PerEntry = Cell::time(SampledTime{Ns / Use.Entries, Total.Samples})
                       .undivided();
      Table::Row Cells = {Cell::count(Use.Entries), Cell::count(Use.Collected),
                          Scale, Cell::time(Total), PerEntry};
      if (HasTimes)
        addPercentiles(Cells, Times);
      return Shown.cells(Tree[Id], nameCell(Tree[Id].Site), std::move(Cells));
    });
  }
  show(std::move(Rows), NoRoots, "", {"total_cpu", "total_off_cpu"});
}

void Views::regions(size_t Limit) {
  std::vector<SiteId> Regions =
      Options.Sort ? sortedSites(SortKey::Total) : Run.regions();
  erase_if(Regions, [&](SiteId Id) {
    return !PassesFilter[Id] || !format::isRegionOrRequest(Run.Sites[Id].Kind);
  });
  bool HasTimes = !Run.Past.Entries.empty();
  bool HasRequests = HasTimes && !Run.Span && any_of(Regions, [&](SiteId Id) {
                       return Run.Sites[Id].Kind == SiteKind::Request;
                     });
  Table::Row Headings = {"entries", "total"};
  if (HasTimes)
    append_range(Headings, Table::Row{"p50", "p99", "max"});
  if (HasRequests)
    Headings.emplace_back("suspended");
  Columns Shown(Run, {column::TotalCpu, column::TotalOffCpu, column::TotalWork,
                      column::Allocated.total("allocated"), column::TotalPeak});
  Table Rows = table(Shown.headings("region", Headings), Limit);
  for (SiteId Id : Regions)
    Rows.add([&] {
      const EntryTimes *Times = Run.Past.entriesOf(Id);
      Table::Row Cells = {Cell::count(Run.Sites[Id].calls()),
                          Cell::time(Run.timeOfEntries(Id))};
      if (HasTimes)
        addPercentiles(Cells, Times);
      if (HasRequests)
        Cells.push_back(Times && Run.Sites[Id].Kind == SiteKind::Request
                            ? Cell::time(Times->SuspendedNs)
                            : Cell::none());
      return Shown.cells(Run.Sites[Id], nameCell(Id), std::move(Cells));
    });
  show(std::move(Rows),
       "No region was entered. Name one with CYGNET_REGION, "
       "or with 'region:PATTERN' in a list.",
       "", {"total_off_cpu", "allocated", "total_peak"});
}

/// The figures of one entry are no sums over the run.
static void addRow(Table &Rows, Table::Row Cells) {
  Cells.front().IsSum = false;
  Rows.add([&] { return Cells; });
}

Cell Views::endOfStack(const std::string &Prefix, PathId Stack) const {
  constexpr size_t FewFunctions = 4;
  std::vector<SiteId> Sites = Run.Past.Stacks.stack(Stack);
  auto Timed =
      find_if(Sites, [&](SiteId Id) { return Run.Past.entriesOf(Id); });
  ArrayRef<SiteId> Shown = ArrayRef(Sites).take_back(
      Timed == Sites.end() ? FewFunctions : Sites.end() - Timed);
  if (Shown.empty())
    return Prefix + callPath(Top);
  return Cell::path(
      Prefix +
          (Timed == Sites.end() && Shown.size() < Sites.size() ? "... > "
                                                               : "") +
          join(map_range(Shown, [&](SiteId Id) { return name(Id); }), " > "),
      Sites);
}

/// Adds where other threads spent most of the entry's time or, if it was mostly
/// suspended, of its longest suspension.
void Views::addOtherThreads(Table &Rows, const SlowEntry &Entry) const {
  constexpr uint64_t LeastNs = 2'000'000;
  constexpr size_t MostRows = 3;
  bool IsOfPause = Entry.PauseNs > Entry.Ns / 2;
  uint64_t FromNs = IsOfPause ? Entry.PauseStartNs : Entry.StartNs,
           Ns = IsOfPause ? Entry.PauseNs : Entry.Ns,
           ToNs = SaturatingAdd(FromNs, Ns);
  if (Ns < LeastNs)
    return;
  std::map<std::tuple<uint32_t, PathId, Activity>, SampledTime> Times;
  for (const Moment &Seen : Run.Past.Timeline)
    if (uint64_t Overlap = lessOrZero(std::min(ToNs, Seen.EndNs),
                                      std::max(FromNs, Seen.StartNs));
        Overlap && Seen.Stack != Top &&
        (IsOfPause || Seen.Thread != Entry.Thread) &&
        Run.Threads[Seen.Thread].Process == Run.Threads[Entry.Thread].Process) {
      SampledTime &Time = Times[{Seen.Thread, Seen.Stack, Seen.Doing}];
      addTo(Time.Ns, toWhole(double(Seen.WallNs) * Overlap /
                             (Seen.EndNs - Seen.StartNs)));
      addTo(Time.Samples, 1);
    }
  // A thread that idles for the whole run explains less than one that is busy.
  auto Weight = [&](const auto *Found) {
    auto [Thread, Stack, Doing] = Found->first;
    bool IsAtWork = Doing != Activity::Blocked ||
                    any_of(Run.Past.Stacks.stack(Stack),
                           [&](SiteId Id) { return Run.Past.entriesOf(Id); });
    return std::pair(IsAtWork && Found->second.Ns > Ns / 10, Found->second.Ns);
  };
  auto Sorted = to_vector<0>(make_pointer_range(Times));
  stable_sort(Sorted, [&](auto *Left, auto *Right) {
    return Weight(Left) > Weight(Right);
  });
  for (const auto *Found : ArrayRef(Sorted).take_front(MostRows)) {
    auto [Thread, Stack, Doing] = Found->first;
    SampledTime Time{std::min(Found->second.Ns, Ns), Found->second.Samples};
    addRow(Rows, {Cell::time(Time), Cell::none(), Cell::none(),
                  activityName(Doing).str(),
                  endOfStack("  meanwhile, thread " +
                                 utostr(Run.Threads[Thread].Tid) + ", " +
                                 Run.Threads[Thread].Name + ": ",
                             Stack)});
  }
}

void Views::addSlowEntry(Table &Rows, const SlowEntry &Entry) const {
  constexpr size_t MostPlaces = 5;
  auto Add = [&](Table::Row Cells) { addRow(Rows, std::move(Cells)); };
  auto Remark = [&](const std::string &Text) {
    Add({"-", "-", "-", "-", "  " + Text});
  };
  uint64_t KnownNs = SaturatingAdd(Entry.SampledNs, Entry.SuspendedNs);
  const ThreadInfo &Thread = Run.Threads[Entry.Thread];
  const format::Process &Process = Run.Processes[Thread.Process].Header;
  std::string Where = "thread " + utostr(Entry.Tid) + ", " + Thread.Name;
  if (Process.RankPlusOne)
    Where += ", of rank " + utostr(Process.RankPlusOne - 1);
  else if (Run.Processes.size() > 1)
    Where += ", of process " + utostr(Process.Pid);
  Cell Began(Cell::Form::Span, showMoment(Entry.StartNs), Entry.StartNs);
  Began.Target = {Entry.StartNs / 1e9,
                  (double(Entry.StartNs) + Entry.Ns) / 1e9};
  Add({Cell::time(Entry.Ns), Began, Cell::none(), Cell::none(), Where});

  if (Entry.PauseNs)
    Add({Cell::time(Entry.PauseNs), showMoment(Entry.PauseStartNs),
         Cell::share(Entry.PauseNs, KnownNs), "suspended",
         endOfStack("  by ", Entry.PauseStack)});
  if (uint64_t Ns = lessOrZero(Entry.SuspendedNs, Entry.PauseNs))
    Add({Cell::time(Ns), Cell::none(), Cell::share(Ns, KnownNs), "suspended",
         "  at other times"});
  SampledTime Rest;
  for (auto [Index, Place] : enumerate(Entry.Places)) {
    if (Index < MostPlaces && Place.Stack != Top) {
      Add({Cell::time(Place.Time), Cell::none(),
           Cell::share(Place.Time.Ns, KnownNs), activityName(Place.Doing).str(),
           endOfStack("  ", Place.Stack)});
    } else {
      addTo(Rest.Ns, Place.Time.Ns);
      addTo(Rest.Samples, Place.Time.Samples);
    }
  }
  if (Rest.Ns)
    Add({Cell::time(Rest), Cell::none(), Cell::share(Rest.Ns, KnownNs),
         Cell::none(), "  on other paths"});
  // The runtime's samples and looks are never much further apart than this.
  constexpr uint64_t LongestGapNs = 30'000'000;
  if (Entry.Places.empty() && Entry.SuspendedNs)
    Add({Cell::time(Entry.SampledNs), Cell::none(),
         Cell::share(Entry.SampledNs, KnownNs), "running", "  with no sample"});
  else if (Entry.Places.empty())
    Remark(Entry.Ns < LongestGapNs ? "It was too short to have any samples."
                                   : "No sample fell in it.");
  else if (!Entry.WasCollected)
    Remark("It was not collected, so it has no paths; CYGNET_SAMPLE_EVERY=1 "
           "collects all.");
  if (!Entry.SuspendedNs && Entry.SampledNs < Entry.Ns)
    Remark("The samples are those of its last " + showNs(Entry.SampledNs) +
           ".");
  addOtherThreads(Rows, Entry);
}

void Views::slowest() {
  constexpr size_t DefaultEntries = 5;
  size_t Limit = Options.Limit.value_or(DefaultEntries);
  std::vector<SiteId> Timed = sortedSites(SortKey::Total);
  erase_if(Timed, [&](SiteId Id) { return !Run.Past.entriesOf(Id); });
  if (!Options.Sort)
    stable_sort(Timed, [&](SiteId Left, SiteId Right) {
      return Run.Past.entriesOf(Left)->longestNs() >
             Run.Past.entriesOf(Right)->longestNs();
    });
  if (Timed.empty())
    show(table({""}),
         Run.Tree.Roots.empty() && Run.regions().empty()
             ? "No region, request or root was entered. Name one with "
               "'region:PATTERN' in a list."
             : "No entry was timed. That needs an entry that has ended, a "
               "program that this Cygnet built, and a run without "
               "CYGNET_TIME=off.");
  for (SiteId Id : Timed) {
    const EntryTimes &Times = *Run.Past.entriesOf(Id);
    Table Rows({"time", "began", "share", "state",
                "entry, and where its samples fell"},
               /*Limit=*/0);
    for (const SlowEntry &Entry :
         ArrayRef(Times.Slowest).take_front(Limit ? Limit : SIZE_MAX))
      addSlowEntry(Rows, Entry);
    std::string Title = formatv(
        "{0}: {1}, with a median of {2}, a 99th percentile of {3} and a "
        "maximum of {4}",
        name(Id), counted(Times.count(), "timed entry", "timed entries"),
        showNs(Times.percentileNs(0.5)), showNs(Times.percentileNs(0.99)),
        showNs(Times.longestNs()));
    show(std::move(Rows),
         Title + ". Only a thread's slowest entries are kept, and none of "
                 "those is in this part of the run.",
         Title);
  }
}

} // namespace cygnet
