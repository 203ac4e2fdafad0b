//===- Report.cpp - The text reports --------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "report/Report.h"
#include "notes/Caveats.h"
#include "notes/Findings.h"
#include "notes/HeapSummary.h"
#include "notes/Method.h"
#include "notes/MpiSummary.h"
#include "report/ViewLists.h"
#include "selection/Quote.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"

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

static void printHeading(const Profile &Run, const ReportOptions &Options,
                         bool IsSummary, Screen &Out) {
  Out.printTitle(headline(Run));
  // A held file may have several processes.
  std::set<StringRef> Files;
  for (const ProcessInfo &Process : Run.Processes)
    Files.insert(Process.File);
  Out.printSentence("From " + printable(Run.Processes.front().File) +
                    (Files.size() > 1
                         ? " and " + counted(Files.size() - 1, "more file")
                         : ""));
  bool IsOfHeap = IsSummary || any_of(Options.Views, [](const View *Chosen) {
                    return Chosen->Flag == "heap";
                  });
  if (std::string Sentence = describePeak(Run); IsOfHeap && !Sentence.empty())
    Out.printSentence(Sentence);
  for (const std::string &Sentence : describeMpi(Run))
    Out.printSentence(Sentence);
  if (IsSummary)
    for (const std::string &Sentence : describeFindings(Run, Options.Inputs))
      Out.printSentence(Sentence);
  Out.printSentence(counted(Run.total()[Metric::Calls], "call") + " on " +
                    counted(Run.countedPaths(), "path") + ", " +
                    (Run.has(Metric::Work)
                         ? utostr(Run.total()[Metric::Work]) + " of work, "
                         : "") +
                    describeThreadTime(Run));
  if ((IsSummary || Options.Text.ShowsMethod) && Run.has(Metric::CpuNs) &&
      Run.total()[Metric::WallNs])
    Out.printSentence(describeCpuTime(Run));
  for (const Caveat &Noted : caveats(Run))
    if (Options.Text.ShowsMethod || !Noted.isOfMethod())
      Out.printNote(Noted.withAdvice());
  if (!Options.Per.Name.empty())
    Out.printSentence(describeIterations(Run, Options.Per));
}

/// Takes rows from the longest tables of a summary, and then its last tables,
/// until it fits one screen.
static void fitOneScreen(const Profile &Run, const ReportOptions &Options,
                         std::vector<Block> &Blocks) {
  constexpr size_t ScreenLines = 30, LeastFirstRows = 5;
  auto CountLines = [&](function_ref<void(Screen &)> Print) {
    std::string Text;
    raw_string_ostream OS(Text);
    Screen Trial(OS, Options.Text);
    Print(Trial);
    return StringRef(Text).count('\n');
  };
  size_t Room =
      lessOrZero(ScreenLines, CountLines([&](Screen &Trial) {
                   printHeading(Run, Options, /*IsSummary=*/true, Trial);
                 }));
  auto RowsOf = [](const Block &Shown) {
    return Shown.Rows ? Shown.Rows->rows().size() - 1 : 0;
  };
  auto SpareRows = [&](const Block &Shown) {
    return lessOrZero(RowsOf(Shown),
                      &Shown == &Blocks.front() ? LeastFirstRows : 1);
  };
  for (Block &Shown : Blocks)
    if (Shown.Rows)
      Shown.Rows->shrink(RowsOf(Shown));
  while (!Blocks.empty() &&
         CountLines([&](Screen &Trial) { Trial.print(Blocks); }) > Room) {
    Block &Longest = *max_element(Blocks, [&](const Block &A, const Block &B) {
      return SpareRows(A) < SpareRows(B);
    });
    if (SpareRows(Longest))
      Longest.Rows->shrink(RowsOf(Longest) - 1);
    else if (Blocks.size() > 1)
      Blocks.pop_back();
    else
      break;
  }
}

static Error checkOptions(const Profile &Run, const ReportOptions &Options) {
  for (const View *Chosen : Options.Views)
    if (Error Failure = Run.require(Chosen->Needs, ("--" + Chosen->Flag).str()))
      return Failure;
  if (Options.Source)
    if (Error Failure = Run.requireThreads("--source"))
      return Failure;
  for (const std::string &Name : {Options.Callers, Options.Source.value_or("")})
    if (!Name.empty() &&
        !is_contained(sitesNamed(Run.Sites, Name, /*MayBePart=*/true), true))
      return createStringError("no function in the profile matches " +
                               quote(Name));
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
  Views Tables(Run, Options);
  bool IsSummary =
      Options.Views.empty() && Options.Callers.empty() && !Options.Source;
  if (IsSummary)
    addSummary(Run, Tables);
  for (const View *Chosen : Options.Views)
    Chosen->Print(Tables);
  if (!Options.Callers.empty())
    Tables.callers();
  if (Options.Source)
    Tables.source();
  Tables.noteUnmatchedFilter();
  Screen Out(OS, Options.Text);
  if (Error Failure = Out.checkColumns(Tables.Blocks))
    return Failure;
  if (IsSummary && !Options.Limit)
    fitOneScreen(Run, Options, Tables.Blocks);
  printHeading(Run, Options, IsSummary, Out);
  Out.print(Tables.Blocks);
  Out.printMethod(methodNotes(Run));
  return Error::success();
}

} // namespace cygnet
