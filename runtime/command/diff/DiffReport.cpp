//===- DiffReport.cpp - The words and tables of a diff --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "diff/DiffReport.h"
#include "diff/DiffCells.h"
#include "notes/Caveats.h"
#include "notes/Method.h"
#include "selection/Quote.h"
#include "text/ShortNames.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cygnet {

static Cell changeCell(const TimeChange &Time) {
  if (!Time.isBeyondNoise())
    return Time.OldNs || Time.NewNs ? Cell::number("noise", 0) : Cell::none();
  return Cell::time(Time.ns(), Time.ns() < 0 ? "-" : "+");
}

static Cell errorCell(const TimeChange &Time) {
  return (Time.OldNs || Time.NewNs) && std::isfinite(Time.ErrorNs)
             ? Cell::time(Time.ErrorNs, "+-")
             : Cell::none();
}

namespace {
class DiffDescriber {
public:
  DiffDescriber(const Diff &Both, const DiffOptions &Options)
      : Both(Both), Tree(Both.New.Tree), Options(Options),
        Inlined(findInlining(Both)),
        Starts(findStarts(Both, Inlined.IsExplained)),
        Work(Both, Inlined, Metric::Work), Bytes(Both, Inlined, Metric::Bytes) {
  }

  DiffReport describe() &&;

private:
  std::string name(SiteId Id) const {
    return showName(Both, Id, Options.FullNames);
  }
  Cell callPath(PathId Id) const {
    return Cell::path(showPath(Both, Id, Options.FullNames), Tree.stack(Id));
  }
  StringRef clockName(Clock Kind) const {
    return Kind == Clock::Blocked ? "blocked"
           : Both.hasCpuTime()    ? "cpu"
                                  : "time";
  }
  Table table(StringRef Name, Clock Kind = Clock::Working,
              bool IsOfPaths = false) const;
  Table::Row cells(const Figures &Old, const Figures &New, Cell Name,
                   Clock Kind = Clock::Working, bool IsOfPaths = false) const;
  void keep(StringRef Title, Table Rows) {
    Rows.divide(Both.divisor());
    Rows.setMinor({"with_callees", "error"});
    if (!Rows.empty())
      Result.Tables.push_back({Title.str(), std::move(Rows)});
  }
  void addPaths(StringRef Title, ArrayRef<PathId> Paths,
                Clock Kind = Clock::Working);
  void addFunctions(StringRef Title, function_ref<bool(SiteId)> IsListed);
  void addDeviceFunctions();
  void addGrowth(const Growth &Figure, StringRef Noun, StringRef More,
                 StringRef Less);
  void addWorkByFunction();
  void addRegions();
  void addRenames();
  void addInlining();
  void addHeading();

  const Diff &Both;
  const CallTree &Tree;
  DiffOptions Options;
  Inlinings Inlined;
  std::vector<Start> Starts;
  Growth Work, Bytes;
  DiffReport Result;
};
} // namespace

Table DiffDescriber::table(StringRef Name, Clock Kind, bool IsOfPaths) const {
  std::string Time = ((IsOfPaths ? "total_" : "") + clockName(Kind)).str();
  Table::Row Headings = {"old_calls", "new_calls", "change", "change%"};
  if (IsOfPaths)
    Headings.emplace_back("with_callees");
  append_range(Headings, Table::Row{"old_" + Time, "new_" + Time, "change",
                                    "error", Name.str()});
  return {std::move(Headings), Options.Limit};
}

Table::Row DiffDescriber::cells(const Figures &Old, const Figures &New,
                                Cell Name, Clock Kind, bool IsOfPaths) const {
  Table::Row Cells = {Cell::count(Old.calls()), Cell::count(New.calls()),
                      gainCell(Old.calls(), New.calls()),
                      growthCell(Old.calls(), New.calls())};
  if (IsOfPaths)
    Cells.push_back(
        gainCell(Old.Total[Metric::Calls], New.Total[Metric::Calls]));
  auto Part = IsOfPaths ? &Figures::Total : &Figures::Self;
  TimeChange Time = Both.compare(Old.*Part, New.*Part, Kind);
  append_range(Cells,
               Table::Row{Cell::time(Time.OldNs), Cell::time(Time.NewNs),
                          changeCell(Time), errorCell(Time), std::move(Name)});
  return Cells;
}

void DiffDescriber::addPaths(StringRef Title, ArrayRef<PathId> Paths,
                             Clock Kind) {
  Table Rows = table("path", Kind, /*IsOfPaths=*/true);
  for (PathId Id : Paths)
    Rows.add([&] {
      return cells(Both.oldPath(Id), Tree[Id], callPath(Id), Kind,
                   /*IsOfPaths=*/true);
    });
  keep(Title, std::move(Rows));
}

void DiffDescriber::addFunctions(StringRef Title,
                                 function_ref<bool(SiteId)> IsListed) {
  // A change of time that is beyond noise matters more than one of calls.
  std::vector<std::tuple<double, double, SiteId>> Changed;
  for (auto [Id, Named] : enumerate(Both.New.Sites)) {
    if (!Named.IsInTree || !IsListed(Id))
      continue;
    TimeChange Time =
        Both.compare(Both.oldSite(Id).Self, Named.Self, Clock::Working);
    double Calls = callsGained(Both.oldSite(Id).Self, Named.Self);
    if (Calls || Time.isBeyondNoise())
      Changed.emplace_back(Time.isBeyondNoise() ? -std::abs(Time.ns()) : 0,
                           -std::abs(Calls), Id);
  }
  sort(Changed);
  Table Rows = table("function");
  for (const auto &Change : Changed) {
    SiteId Id = std::get<SiteId>(Change);
    Rows.add(
        [&] {
          return cells(Both.oldSite(Id), Both.New.Sites[Id],
                       {Cell::Form::Site, name(Id), double(Id)});
        },
        Both.New.Sites[Id].isWait());
  }
  keep(Title, std::move(Rows));
}

void DiffDescriber::addDeviceFunctions() {
  if (Both.Old.DeviceCalls.empty() != Both.New.DeviceCalls.empty())
    Result.Notes.emplace_back(
        "Only one run has device counts, so those are not compared.");
  auto Size = [](const DeviceChange &Change) {
    return AbsoluteDifference(Change.OldCalls, Change.NewCalls);
  };
  std::vector<DeviceChange> Changes;
  append_range(Changes, make_filter_range(Both.OnDevices, Size));
  stable_sort(Changes,
              [&](const DeviceChange &Left, const DeviceChange &Right) {
                return Size(Left) > Size(Right);
              });
  Table Rows({"old_calls", "new_calls", "change", "change%", "function"},
             Options.Limit);
  for (const DeviceChange &Change : Changes)
    Rows.add([&]() -> Table::Row {
      const auto &[Name, Old, New] = Change;
      return {Cell::count(Old), Cell::count(New), gainCell(Old, New),
              growthCell(Old, New),
              Options.FullNames ? Name : shortLabel(Name)};
    });
  keep("Device functions that changed", std::move(Rows));
}

static Table::Row countCells(Amounts Figure, const Figures &Old,
                             const Figures &New, Cell Name) {
  return {Cell::count(Figure.Old),
          Cell::count(Figure.New),
          gainCell(Figure.Old, Figure.New),
          growthCell(Figure.Old, Figure.New),
          Cell::count(Old.calls()),
          Cell::count(New.calls()),
          std::move(Name)};
}

static Table::Row countHeadings(const std::string &Figure, const char *Name) {
  return {"old_" + Figure, "new_" + Figure, "change", "change%",
          "old_calls",     "new_calls",     Name};
}

void DiffDescriber::addGrowth(const Growth &Figure, StringRef Noun,
                              StringRef More, StringRef Less) {
  int Sign = Figure.total(Top).gain() < 0 ? -1 : 1;
  Table Rows(countHeadings(Noun.str(), "path"), Options.Limit);
  for (PathId Id : Figure.findStarts(Top, Sign))
    Rows.add([&] {
      Table::Row Cells = countCells(Figure.total(Id), Both.oldPath(Id),
                                    Tree[Id], callPath(Id));
      constexpr size_t CellsOfFigure = 3;
      for (Cell &Shown : MutableArrayRef(Cells).take_front(CellsOfFigure))
        Shown.IsSum = infoOf(Figure.metric()).Scale != Scaling::Never;
      return Cells;
    });
  keep(Sign > 0 ? More : Less, std::move(Rows));
}

void DiffDescriber::addWorkByFunction() {
  auto WorkOf = [&](SiteId Id) {
    return Amounts{Both.oldSite(Id).Self[Metric::Work],
                   Both.New.Sites[Id].Self[Metric::Work]};
  };
  std::vector<std::pair<double, SiteId>> Changed;
  for (SiteId Id = 0; Id < Both.New.Sites.size(); ++Id)
    if (double Gain = WorkOf(Id).gain())
      Changed.emplace_back(-std::abs(Gain), Id);
  sort(Changed);
  Table Rows(countHeadings("work", "function"), Options.Limit);
  for (SiteId Id : make_second_range(Changed))
    Rows.add([&] {
      return countCells(WorkOf(Id), Both.oldSite(Id), Both.New.Sites[Id],
                        {Cell::Form::Site, name(Id), double(Id)});
    });
  keep("Functions whose own work changed", std::move(Rows));
}

void DiffDescriber::addRegions() {
  bool HasWork = Both.has(Metric::Work);
  Table::Row Headings = {"old_entries", "new_entries"};
  if (HasWork)
    append_range(Headings, Table::Row{"old_work", "new_work", "change%"});
  append_range(Headings, Table::Row{"old_p50", "new_p50", "old_p99", "new_p99",
                                    "region"});
  Table Rows(std::move(Headings), Options.Limit);
  for (SiteId Id : Both.New.regions())
    Rows.add([&] {
      const Figures &Old = Both.oldSite(Id), &New = Both.New.Sites[Id];
      Table::Row Cells = {Cell::count(Old.calls()), Cell::count(New.calls())};
      if (Amounts All{Old.Total[Metric::Work], New.Total[Metric::Work]};
          HasWork)
        append_range(Cells,
                     Table::Row{Cell::count(All.Old), Cell::count(All.New),
                                growthCell(All.Old, All.New)});
      for (double Part : {0.5, 0.99})
        for (const EntryTimes *Times :
             {Both.oldEntries(Id), Both.New.Past.entriesOf(Id)})
          Cells.push_back(
              Times ? Cell::time(Times->percentileNs(Part)).undivided()
                    : Cell::none());
      Cells.emplace_back(Cell::Form::Site, name(Id), double(Id));
      return Cells;
    });
  keep("Regions and requests", std::move(Rows));
}

void DiffDescriber::addRenames() {
  Table Rows({"old_calls", "new_calls", "function"}, Options.Limit);
  for (SiteId Id : Both.Renamed)
    Rows.add([&]() -> Table::Row {
      const std::string &Old = Both.oldName(Id);
      return {Cell::count(Both.oldSite(Id).calls()),
              Cell::count(Both.New.Sites[Id].calls()),
              (Options.FullNames ? Old : shortLabel(Old)) + " is now " +
                  name(Id)};
    });
  keep("Functions that were probably renamed or replaced", std::move(Rows));
}

void DiffDescriber::addInlining() {
  // Each row adds up all the paths on which one function was inlined into one
  // caller.
  std::map<std::tuple<SiteId, SiteId, bool>,
           std::tuple<uint64_t, uint64_t, bool>>
      Pairs;
  for (const Inlining &Found : Inlined.Found) {
    const Path &Node = Tree[Found.Path];
    auto &[OldCalls, NewCalls, HasEvidence] =
        Pairs[{Node.Site, Tree[Node.Parent].Site, Found.IsNowInlined}];
    addTo(OldCalls, Both.oldPath(Found.Path).calls());
    addTo(NewCalls, Node.calls());
    HasEvidence |= Found.HasEvidence;
  }
  auto Sorted = to_vector<0>(make_pointer_range(Pairs));
  auto Calls = [](const auto *Pair) {
    return std::max(std::get<0>(Pair->second), std::get<1>(Pair->second));
  };
  stable_sort(Sorted, [&](const auto *Left, const auto *Right) {
    return Calls(Left) > Calls(Right);
  });
  Table Rows({"old_calls", "new_calls", "function"}, Options.Limit);
  for (const auto *Pair : Sorted)
    Rows.add([&]() -> Table::Row {
      auto [Function, Caller, IsNowInlined] = Pair->first;
      auto [OldCalls, NewCalls, HasEvidence] = Pair->second;
      std::string Verb = IsNowInlined ? " is now inlined into "
                                      : " is no longer inlined into ";
      return {Cell::count(OldCalls), Cell::count(NewCalls),
              name(Function) + Verb + name(Caller) +
                  (HasEvidence    ? ""
                   : IsNowInlined ? ", unless that call was removed"
                                  : ", unless that call is new")};
    });
  keep("Differences that are probably inlining", std::move(Rows));
}

void DiffDescriber::addHeading() {
  for (auto [Side, Run] : {std::pair("Old", &Both.Old), {"New", &Both.New}}) {
    Result.Heading.push_back(formatv("{0}: {1}, from {2}", Side, headline(*Run),
                                     printable(Run->Processes.front().File)));
    for (const Caveat &Noted : caveats(*Run))
      if (!Noted.isOfMethod())
        Result.Notes.push_back(
            formatv("{0} run: {1}", Side, Noted.withAdvice()));
  }
  if (const Iterations &Per = Both.NewIterations; !Per.Name.empty())
    Result.Heading.push_back(formatv("The figures below are for one call of "
                                     "{0}, which had {1} and now has {2}.",
                                     Per.Name, Both.OldIterations.Count,
                                     Per.Count));
  if (Both.IsPerRank)
    Result.Heading.push_back(
        formatv("The figures below are a rank's mean, since the runs have {0} "
                "and {1} ranks.",
                Both.OldIterations.Count, Both.NewIterations.Count));
  uint64_t Old = Both.Old.outsideWaits()[Metric::Calls],
           New = Both.New.outsideWaits()[Metric::Calls];
  bool AreCallsSame = all_of(seq<PathId>(1, Tree.size()), [&](PathId Id) {
    return Both.New.siteOf(Id).isWait() ||
           Both.oldPath(Id).calls() == Tree[Id].calls();
  });
  std::string Calls = showChange(Both, {Old, New});
  if (Old == New)
    Calls += AreCallsSame ? ", with no difference on any path"
                          : ", but on other paths";
  Result.Heading.push_back(
      (Both.OnDevices.empty() ? "Calls: " : "Calls on the host: ") + Calls +
      "; waits are left out.");
  if (Both.has(Metric::Work))
    Result.Heading.push_back("Work: " + showChange(Both, Work.total(Top)) +
                             ".");
  if (Amounts All = Bytes.total(Top); All.Old || All.New)
    Result.Heading.push_back("Bytes allocated: " + showChange(Both, All) + ".");
  for (auto [Noun, Id] : {std::pair("Allocations: ", Metric::Allocations),
                          {"Bytes at the heap's peak: ", Metric::PeakBytes},
                          {"Bytes still held: ", Metric::LiveBytes}})
    if (Amounts All{Both.Old.total()[Id], Both.New.total()[Id]};
        Both.has(Id) && (All.Old || All.New))
      Result.Heading.push_back(
          Noun + showChange(Both, All, infoOf(Id).Scale != Scaling::Never) +
          ".");
  for (Clock Kind : {Clock::Working, Clock::Blocked}) {
    TimeChange Time = Both.compare(Both.Old.total(), Both.New.total(), Kind);
    if (!std::isfinite(Time.ErrorNs) ||
        (Kind == Clock::Blocked && !Time.isBeyondNoise()))
      continue;
    auto Show = [&](double Ns) {
      return showNs(std::abs(Ns) / Both.divisor());
    };
    Result.Heading.push_back(formatv(
        "{0}: {1} to {2} ({3}, with an error of {4}).",
        Kind == Clock::Blocked ? "Time blocked"
        : Both.hasCpuTime()    ? "CPU time"
                               : "Wall-clock time",
        Show(Time.OldNs), Show(Time.NewNs),
        Time.isBeyondNoise() ? changeCell(Time).Mark.str() + Show(Time.ns())
                             : "within noise",
        Time.OldNs || Time.NewNs ? "+-" + Show(Time.ErrorNs) : "-"));
  }
}

static std::string describeBuilds(const Diff &Both) {
  auto Show = [](const Profile &Run) {
    SmallVector<std::string> Quoted;
    for (const std::string &Words : Run.Builds)
      Quoted.push_back("'" + Words + "'");
    return firstFew(Quoted);
  };
  return "The runs are from different compilers or flags, which changes work "
         "and calls too. Old: " +
         Show(Both.Old) + ". New: " + Show(Both.New) + ".";
}

DiffReport DiffDescriber::describe() && {
  if (Options.FailOver)
    Result.Gate = judge(Both, Inlined, *Options.FailOver, Options.FullNames);
  if (!Both.Old.Builds.empty() && !Both.New.Builds.empty() &&
      Both.Old.Builds != Both.New.Builds)
    Result.Notes.push_back(describeBuilds(Both));
  addHeading();
  addRegions();
  if (Both.has(Metric::Work)) {
    addGrowth(Work, "work", "Where more work starts", "Where less work starts");
    addWorkByFunction();
  }
  addGrowth(Bytes, "bytes", "Where more bytes are allocated",
            "Where fewer bytes are allocated");
  if (Both.has(Metric::PeakBytes)) {
    addGrowth({Both, Inlined, Metric::PeakBytes}, "peak",
              "Where more is held at the peak",
              "Where less is held at the peak");
    addGrowth({Both, Inlined, Metric::LiveBytes}, "live",
              "Where more is still held", "Where less is still held");
  }
  std::vector<PathId> Increases, Decreases;
  for (const Start &Found : Starts)
    (Found.Calls > 0 ? Increases : Decreases).push_back(Found.Path);
  addPaths("Where more calls start", Increases);
  addPaths("Where fewer calls start", Decreases);
  addInlining();
  addRenames();
  addPaths("Paths whose time for each call changed",
           findTimeChanges(Both, Clock::Working));
  addPaths("Paths whose time blocked changed",
           findTimeChanges(Both, Clock::Blocked), Clock::Blocked);
  addFunctions("Functions that changed", [&](SiteId Id) {
    return !Both.isNewSite(Id) && !Both.isVanishedSite(Id);
  });
  addFunctions("New functions", [&](SiteId Id) { return Both.isNewSite(Id); });
  addFunctions("Vanished functions",
               [&](SiteId Id) { return Both.isVanishedSite(Id); });
  addDeviceFunctions();
  Result.Method = {
      Both.Old.isScaled() || Both.New.isScaled()
          ? "Calls beneath roots are estimates."
      : Both.has(Metric::Work) ? "Calls and work are exact."
                               : "Calls are exact.",
      "'error' is three standard errors of sampling, and any possible bias. A "
      "change of time is 'noise' unless it passes that by a tenth of the time, "
      "since a machine's "
      "speed varies too."};
  return std::move(Result);
}

DiffReport describeDiff(const Diff &Both, const DiffOptions &Options) {
  return DiffDescriber(Both, Options).describe();
}

Error DiffReport::print(Screen &Out) const {
  if (Error Failure = Out.checkColumns(Tables))
    return Failure;
  if (Gate)
    for (const GateLine &Line : Gate->Lines)
      Out.printSentence(Line.text());
  for (const std::string &Line : Heading)
    Out.printSentence(Line);
  for (const std::string &Note : Notes)
    Out.printNote(Note);
  Out.print(Tables);
  Out.printMethod(Method);
  return Error::success();
}

} // namespace cygnet
