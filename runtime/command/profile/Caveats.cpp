//===- Caveats.cpp - What a reader must know of the figures ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "profile/Caveats.h"
#include "profile/Labels.h"
#include "profile/Words.h"
#include "llvm/ADT/StringExtras.h"
#include <set>

using namespace llvm;

namespace cygnet {

static std::string describeIncomplete(const Profile &Run) {
  std::vector<std::string> Names;
  for (const ProcessInfo &Process : Run.Processes) {
    const format::Process &Header = Process.Header;
    if (!Header.Complete)
      Names.push_back(Header.RankPlusOne
                          ? "rank " + utostr(Header.RankPlusOne - 1)
                          : "process " + utostr(Header.Pid));
  }
  if (Names.empty())
    return "";
  return "The profile is incomplete: " + firstFew(Names) +
         " crashed, was killed or is still running, so its last moments are "
         "missing.";
}

static std::string describeMissingRanks(const Profile &Run) {
  std::set<uint64_t> Ranks;
  for (const ProcessInfo &Process : Run.Processes)
    if (Process.Header.RankPlusOne)
      Ranks.insert(Process.Header.RankPlusOne);
  if (Ranks.size() < 2 || *Ranks.rbegin() == Ranks.size())
    return "";
  return "Of ranks 0 to " + utostr(*Ranks.rbegin() - 1) + ", only " +
         utostr(Ranks.size()) + " are here.";
}

static std::string describeFolded(const Profile &Run) {
  uint64_t Calls = 0, Nameless = 0;
  Time Beneath;
  unsigned Open = 0;
  bool WasCapped = false;
  auto IsFolded = [&](PathId Id) {
    return Run.siteOf(Id).Kind == SiteKind::Folded;
  };
  Run.Tree.walk(
      [&](PathId Id) {
        Open += IsFolded(Id);
        if (!Open)
          return;
        WasCapped = true;
        addTo(Calls, Run.Tree[Id].Calls);
        addTo(Nameless, IsFolded(Id) ? Run.Tree[Id].Calls : 0);
        Beneath += Run.Tree[Id].Self;
      },
      [&](PathId Id) { Open -= IsFolded(Id); });
  if (!WasCapped)
    return "";
  return "CYGNET_MAX_MEMORY was reached: " + counted(Calls, "call") + " and " +
         showNs(Beneath.Ns) + " (" + showShare(Beneath.Ns, Run.totalTime().Ns) +
         ") lost their paths and are under [folded]" +
         (Nameless ? ", " + utostr(Nameless) + " of them without a function."
                   : ".");
}

static std::string describeScaling(const Profile &Run) {
  RootUse All;
  std::vector<std::string> Unseen;
  for (const auto &[Id, Use] : Run.Tree.Roots) {
    All += Use;
    if (Use.Entries && !Use.Collected)
      Unseen.push_back(shortLabel(Run.siteOf(Id).Label));
  }
  if (!Run.isScaled())
    return "";
  std::string Text = "Counts and times beneath roots are estimates, scaled by "
                     "entries/collected (" +
                     utostr(All.Entries) + "/" + utostr(All.Collected) +
                     " in all).";
  if (!Unseen.empty())
    Text += " No entry of " + firstFew(Unseen) +
            " was collected, so nothing beneath is known.";
  return Text;
}

std::vector<std::string> caveats(const Profile &Run) {
  std::vector<std::string> All = {describeIncomplete(Run),
                                  describeMissingRanks(Run),
                                  describeFolded(Run), describeScaling(Run)};
  append_range(All, Run.Notes);
  erase(All, "");
  return All;
}

std::vector<std::string> methodNotes(const Profile &Run) {
  std::vector<std::string> Early;
  for (const Site &One : Run.Sites)
    if (One.IsInTree && (One.Flags & format::SiteBeforeInlining))
      Early.push_back(shortLabel(One.Label));
  std::string Counts = Run.isScaled() ? "Counts are" : "Counts are exact, and";
  Counts += " of the calls that survive optimisation";
  if (!Early.empty())
    Counts += "; all calls count for " + firstFew(Early) +
              " (probed before inlining)";

  uint64_t PeriodNs = 0;
  for (const ProcessInfo &Process : Run.Processes)
    PeriodNs = std::max(PeriodNs, Process.Header.SamplePeriodNs);
  return {Counts + ".",
          "Time is each thread's wall-clock time, sampled about every " +
              showNs(PeriodNs) + " and summed over threads.",
          "~ marks a time that rests on too few samples (under " +
              utostr(FewSamples) + "); the whole profile has " +
              utostr(Run.totalTime().Samples) + "."};
}

std::string headline(const Profile &Run) {
  std::set<std::string> Programs;
  uint64_t Threads = 0;
  for (const ProcessInfo &Process : Run.Processes) {
    Programs.insert(Process.Program);
    addTo(Threads, Process.Header.Threads);
  }
  std::string Text =
      firstFew(std::vector(Programs.begin(), Programs.end())) + ": ";
  if (Run.Processes.back().Header.RankPlusOne)
    Text += counted(Run.Ranks, "rank") + ", ";
  else if (Run.Ranks > 1)
    Text += counted(Run.Ranks, "process", "processes") + ", ";
  return Text + counted(Threads, "thread") + ", " + showNs(Run.wallNs()) +
         " of wall-clock time";
}

} // namespace cygnet
