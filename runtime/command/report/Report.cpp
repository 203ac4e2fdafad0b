//===- Report.cpp - The text reports --------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "report/Report.h"
#include "profile/Caveats.h"
#include "profile/Words.h"
#include "report/Views.h"
#include "selection/Finding.h"

using namespace llvm;

namespace cygnet {

/// Where the threads' time went, if not all of it went to the user's code.
static std::string timeSplit(const Profile &Run) {
  Time Whole = Run.totalTime();
  std::string Text = showTime(Whole) + " of thread time";
  if (Run.userTime().Ns == Whole.Ns)
    return Text;
  std::pair<StringRef, Time> Parts[] = {
      {"in the program's code", Run.userTime()},
      {"waiting at barriers",
       Run.timeIn(SiteKind::BarrierWait, SiteKind::BarrierWait)},
      {"waiting for tasks", Run.timeIn(SiteKind::TaskWait, SiteKind::TaskWait)},
      {"waiting for locks", Run.timeIn(SiteKind::Lock, SiteKind::Ordered)},
      {"idle", Run.timeIn(SiteKind::Idle, SiteKind::Idle)}};
  StringRef Separator = ": ";
  for (const auto &[What, Part] : Parts)
    if (Part.Ns)
      Text += (std::exchange(Separator, ", ") + showShare(Part.Ns, Whole.Ns) +
               " " + What)
                  .str();
  return Text;
}

static void printHeading(const Profile &Run, raw_ostream &OS) {
  printLine(OS, headline(Run), raw_ostream::SAVEDCOLOR, /*IsBold=*/true);
  OS << "From " << printable(Run.Processes.front().File);
  if (Run.Processes.size() > 1)
    OS << " and " << counted(Run.Processes.size() - 1, "more file");
  OS << '\n'
     << counted(Run.Tree[Top].Calls, "call") << " on "
     << counted(Run.Tree.size() - 1, "path") << ", " << timeSplit(Run) << '\n';
  for (const std::string &Caveat : caveats(Run))
    printLine(OS, "Note: " + Caveat, raw_ostream::YELLOW, /*IsBold=*/false);
}

/// The hottest functions, and the first rows of each other view that has any.
static void printSummary(const Profile &Run, Views &Show) {
  constexpr size_t Brief = 3;
  bool HasRoots = !Run.Tree.Roots.empty(), HasLocks = !Run.Tree.Locks.empty(),
       HasDevice = !Run.DeviceCalls.empty();
  bool IsCrowded = HasRoots || HasLocks || HasDevice || Run.Ranks > 1;
  Show.flat(IsCrowded ? 8 : 14, /*WithWaits=*/false);
  Show.perRank(5);
  if (HasRoots)
    Show.roots(Brief);
  if (HasLocks)
    Show.locks(Brief, /*WithPaths=*/false);
  Show.targets(Brief);
  if (HasDevice)
    Show.deviceFunctions(Brief);
}

static void printView(View Kind, Views &Show) {
  switch (Kind) {
  case View::Flat:
    Show.flat(0, /*WithWaits=*/true);
    return Show.perRank(0);
  case View::Tree:
    Show.tree();
    return Show.targets(0);
  case View::Roots:
    return Show.roots(0);
  case View::Locks:
    return Show.locks(0, /*WithPaths=*/true);
  case View::Device:
    Show.deviceFunctions(0);
    return Show.targets(0);
  }
}

Error printReport(const Profile &Run, const ReportOptions &Options,
                  raw_ostream &OS) {
  Views Show(Run, Options, OS);
  bool WantsCallers = !Options.Callers.empty();
  if (WantsCallers && !is_contained(Show.named(Options.Callers), true))
    return createStringError("no function in the profile matches " +
                             quote(Options.Callers));
  bool IsSummary = Options.Views.empty() && !WantsCallers;

  printHeading(Run, OS);
  if (IsSummary)
    printSummary(Run, Show);
  for (View Kind : Options.Views)
    printView(Kind, Show);
  if (WantsCallers)
    Show.callers();
  OS << '\n';
  for (const std::string &Sentence : methodNotes(Run))
    OS << Sentence << '\n';
  if (IsSummary)
    OS << "More: cygnet report --flat, --tree, --callers=NAME, --html=FILE\n";
  return Error::success();
}

} // namespace cygnet
