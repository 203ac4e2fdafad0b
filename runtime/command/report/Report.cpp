//===- Report.cpp - The text reports --------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "report/Report.h"
#include "notes/Caveats.h"
#include "notes/HeapSummary.h"
#include "notes/Method.h"
#include "notes/MpiSummary.h"
#include "report/ViewLists.h"
#include "selection/Quote.h"
#include "llvm/ADT/MapVector.h"

using namespace llvm;

namespace cygnet {

/// Describes the threads' time, and where it went if not all of it went to the
/// user's code.
static std::string describeThreadTime(const Profile &Run) {
  SampledTime Whole = Run.total().wall();
  std::string Text = showTime(Whole) + " of thread time";
  MapVector<StringRef, uint64_t> Activities;
  for (const KindInfo &Kind : kinds::Table)
    Activities[Kind.Activity] = 0;
  // A frame in a library call or outside profiled code is part of that.
  std::vector<StringRef> ActivityOf(Run.Tree.size(), kinds::OwnCode);
  for (PathId Id = Top + 1; Id < Run.Tree.size(); ++Id) {
    const Site &Row = Run.siteOf(Id);
    StringRef Above = ActivityOf[Run.Tree[Id].Parent];
    bool IsPart = Row.IsUncounted && Row.Kind != SiteKind::Probes &&
                  Above != kinds::OwnCode;
    ActivityOf[Id] = IsPart ? Above : infoOf(Row.Kind).Activity;
    if (Row.Kind == SiteKind::Outside && !Run.Tree.Roots.empty())
      ActivityOf[Id] = "outside roots";
    addTo(Activities[ActivityOf[Id]], Run.Tree[Id].Self[Metric::WallNs]);
  }
  if (Activities[kinds::OwnCode] == Whole.Ns)
    return Text;

  StringRef Separator = ": ";
  for (auto [Activity, Ns] : Activities)
    if (Ns)
      Text += (std::exchange(Separator, ", ") + showShare(Ns, Whole.Ns) + " " +
               Activity)
                  .str();
  return Text;
}

static std::string describeCpuTime(const Profile &Run) {
  const Metrics &Whole = Run.total();
  std::string Text = showNs(Whole.cpu().Ns) + " on the CPU";
  if (uint64_t SpinningNs = Run.sumOf(format::isWait).cpu().Ns)
    Text += " (" + showNs(SpinningNs) + " of it in waits)";
  return Text + ", " + showNs(Whole.offCpu().Ns) + " off it (" +
         showNs(Whole[Metric::ReadyNs]) + " of it ready to run, with no core)";
}

std::string describeIterations(const Profile &Run, const Iterations &Per) {
  auto Each = [&](Metric Id) { return double(Run.total()[Id]) / Per.Count; };
  return "The figures below are for one of the " + counted(Per.Count, "call") +
         " of " + Per.Name + ": in all, " + showMean(Each(Metric::Calls)) +
         " calls, " +
         (Run.has(Metric::Work) ? showMean(Each(Metric::Work)) + " of work, "
                                : "") +
         showNs(Each(Metric::WallNs)) + " of thread time.";
}

static void printHeading(const Profile &Run, const Iterations &Per,
                         raw_ostream &OS) {
  printLine(OS, headline(Run), raw_ostream::SAVEDCOLOR, /*IsBold=*/true);
  OS << "From " << printable(Run.Processes.front().File);
  // A held file may have several processes.
  std::set<StringRef> Files;
  for (const ProcessInfo &Process : Run.Processes)
    Files.insert(Process.File);
  if (Files.size() > 1)
    OS << " and " << counted(Files.size() - 1, "more file");
  OS << '\n';
  if (std::string Sentence = describePeak(Run); !Sentence.empty())
    OS << Sentence << '\n';
  for (const std::string &Sentence : describeMpi(Run))
    OS << Sentence << '\n';
  OS << counted(Run.total()[Metric::Calls], "call") << " on "
     << counted(Run.countedPaths(), "path") << ", ";
  if (Run.has(Metric::Work))
    OS << Run.total()[Metric::Work] << " of work, ";
  OS << describeThreadTime(Run) << '\n';
  if (Run.has(Metric::CpuNs) && Run.total()[Metric::WallNs])
    OS << describeCpuTime(Run) << '\n';
  for (const Caveat &Noted : caveats(Run))
    printNote(OS, Noted.Sentence);
  if (!Per.Name.empty())
    OS << describeIterations(Run, Per) << '\n';
}

static Error checkOptions(const Profile &Run, const ReportOptions &Options) {
  for (const View *Chosen : Options.Views)
    if (Error Failure = Run.require(Chosen->Needs, ("--" + Chosen->Flag).str()))
      return Failure;
  if (std::optional<Metric> Id = countedBy(Options.Sort))
    return Run.require(*Id, Id == Metric::Work ? "--sort=work" : "this --sort");
  if (Options.Sort == SortKey::Cpu || Options.Sort == SortKey::OffCpu)
    return Run.requireThreads("this --sort");
  return Error::success();
}

Error printReport(const Profile &Run, const ReportOptions &Options,
                  raw_ostream &OS) {
  if (Error Failure = checkOptions(Run, Options))
    return Failure;
  Views Tables(Run, Options, OS);
  bool ShowsCallers = !Options.Callers.empty();
  if (ShowsCallers &&
      !is_contained(sitesNamed(Run.Sites, Options.Callers, /*MayBePart=*/true),
                    true))
    return createStringError("no function in the profile matches " +
                             quote(Options.Callers));
  bool IsSummary = Options.Views.empty() && !ShowsCallers;

  printHeading(Run, Options.Per, OS);
  if (IsSummary)
    printSummary(Run, Tables);
  for (const View *Chosen : Options.Views)
    Chosen->Print(Tables);
  if (ShowsCallers)
    Tables.callers();
  Tables.noteUnmatchedFilter();
  OS << '\n';
  if (ShowsCallers)
    OS << "In recursion, the totals of several callers can have the same "
          "time.\n";
  for (const std::string &Sentence : methodNotes(Run))
    OS << Sentence << '\n';
  if (IsSummary)
    OS << "More: cygnet report " << suggestViews(Run) << '\n';
  return Error::success();
}

} // namespace cygnet
