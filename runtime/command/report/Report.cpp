//===- Report.cpp - The text reports --------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "report/Report.h"
#include "notes/Caveats.h"
#include "notes/Method.h"
#include "notes/MpiSummary.h"
#include "report/Views.h"
#include "selection/Quote.h"

using namespace llvm;

namespace cygnet {

/// Describes the threads' time, and where it went if not all of it went to the
/// user's code.
static std::string describeThreadTime(const Profile &Run) {
  SampledTime Whole = Run.total().wall();
  std::string Text = showTime(Whole) + " of thread time";
  Metrics Own = Run.sumOf([](SiteKind Kind) {
    return !format::isWait(Kind) && !format::isLibraryCall(Kind);
  });
  if (Own.wall().Ns == Whole.Ns)
    return Text;
  auto SumOfKind = [&](SiteKind Selected) {
    return Run.sumOf([&](SiteKind Kind) { return Kind == Selected; });
  };
  std::pair<StringRef, Metrics> Parts[] = {
      {"in the program's code", Own},
      {"in library calls", SumOfKind(SiteKind::Library)},
      {"in MPI", Run.sumOf(format::isMpi)},
      {"waiting in libraries", SumOfKind(SiteKind::LibraryWait)},
      {"waiting at barriers", SumOfKind(SiteKind::BarrierWait)},
      {"waiting for tasks", SumOfKind(SiteKind::TaskWait)},
      {"waiting for locks", Run.sumOf(format::isLock)},
      {"idle", SumOfKind(SiteKind::Idle)}};
  StringRef Separator = ": ";
  for (const auto &[Activity, Part] : Parts)
    if (uint64_t Ns = Part[Metric::WallNs])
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

static void printHeading(const Profile &Run, raw_ostream &OS) {
  printLine(OS, headline(Run), raw_ostream::SAVEDCOLOR, /*IsBold=*/true);
  OS << "From " << printable(Run.Processes.front().File);
  // A held file may have several processes.
  std::set<StringRef> Files;
  for (const ProcessInfo &Process : Run.Processes)
    Files.insert(Process.File);
  if (Files.size() > 1)
    OS << " and " << counted(Files.size() - 1, "more file");
  OS << '\n';
  for (const std::string &Sentence : describeMpi(Run))
    OS << Sentence << '\n';
  OS << counted(Run.total()[Metric::Calls], "call") << " on "
     << counted(Run.Tree.size() - 1, "path") << ", " << describeThreadTime(Run)
     << '\n';
  if (Run.has(Metric::CpuNs) && Run.total()[Metric::WallNs])
    OS << describeCpuTime(Run) << '\n';
  for (const Caveat &Noted : caveats(Run))
    printNote(OS, Noted.Sentence);
}

/// Prints the hottest functions, and the first rows of each other view that has
/// any.
static void printSummary(const Profile &Run, Views &Tables) {
  constexpr size_t Brief = 3;
  bool HasRoots = !Run.Tree.Roots.empty(), HasDevice = !Run.DeviceCalls.empty();
  // Most programs have mutexes that threads hardly wait for, so a mutex counts
  // only if its wait is notable.
  bool HasLocks = any_of(Run.Sites, [&](const Site &Row) {
    return Row.isLock() && Row.IsInTree &&
           (!format::isThreadsLock(Row.Kind) ||
            Row.Self[Metric::WallNs] > Run.total()[Metric::WallNs] / 200);
  });
  bool IsCrowded = HasRoots || HasLocks || HasDevice || Run.Ranks.size() > 1;
  Tables.hottest(IsCrowded ? 8 : 14);
  Tables.longestOffCpu(Brief);
  Tables.libraryCalls(Brief, /*OnlyMpi=*/true);
  Tables.serialCode(Brief);
  Tables.perRank(5);
  if (HasRoots)
    Tables.roots(Brief);
  if (HasLocks)
    Tables.locks(Brief, /*WithPaths=*/false);
  Tables.targets(Brief);
  if (HasDevice)
    Tables.deviceFunctions(Brief);
}

static void printView(View Kind, Views &Tables) {
  switch (Kind) {
  case View::Flat:
    Tables.flat();
    return Tables.perRank(0);
  case View::Tree:
    Tables.tree();
    return Tables.targets(0);
  case View::Inverted:
    return Tables.inverted();
  case View::Slowest:
    return Tables.slowest();
  case View::Roots:
    return Tables.roots(0);
  case View::Locks:
    return Tables.locks(0, /*WithPaths=*/true);
  case View::Device:
    Tables.deviceFunctions(0);
    return Tables.targets(0);
  case View::Threads:
    return Tables.threads();
  case View::Ranks:
    return Tables.ranks();
  case View::Library:
    return Tables.libraryCalls(0, /*OnlyMpi=*/false);
  case View::Lines:
    return Tables.lines();
  }
}

static Error checkOptions(const Profile &Run, const ReportOptions &Options) {
  if (is_contained(Options.Views, View::Threads))
    return Run.requireThreads("--threads");
  if (is_contained(Options.Views, View::Slowest))
    return Run.requireThreads("--slowest");
  if (is_contained(Options.Views, View::Lines))
    return Run.requireThreads("--lines");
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

  printHeading(Run, OS);
  if (IsSummary)
    printSummary(Run, Tables);
  for (View Kind : Options.Views)
    printView(Kind, Tables);
  if (ShowsCallers)
    Tables.callers();
  Tables.noteUnmatchedFilter();
  OS << '\n';
  if (ShowsCallers)
    OS << "A function's calls of itself count for the caller of the outermost "
          "one.\n";
  for (const std::string &Sentence : methodNotes(Run))
    OS << Sentence << '\n';
  if (IsSummary)
    OS << "More: cygnet report --flat, --tree, "
       << (Run.HasThreads ? "--lines, --threads, " : "")
       << (Run.sumOf(format::isLibraryCall)[Metric::Calls] ? "--library, " : "")
       << (Run.Past.Entries.empty() ? "" : "--slowest, ")
       << (Run.Ranks.size() > 1 ? "--ranks, " : "")
       << "--callers=NAME, --html=FILE\n";
  return Error::success();
}

} // namespace cygnet
