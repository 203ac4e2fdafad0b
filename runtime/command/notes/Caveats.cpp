//===- Caveats.cpp - What is missing from a profile, or uncertain ---------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "notes/Caveats.h"
#include "read/Jobs.h"
#include "selection/Quote.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cygnet {

using format::CaveatCode;

static std::string describeIncomplete(const Profile &Run) {
  std::vector<std::string> Names;
  for (const ProcessInfo &Process : Run.Processes) {
    const format::Process &Header = Process.Header;
    if (!Header.Complete && !Process.EndedAbruptly)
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

static std::string describeMissingRanks(const Profile &Run,
                                        ArrayRef<Job> Jobs) {
  if (Jobs.empty() || Run.RankFilter)
    return "";
  const Job &Latest = Jobs.back();
  // A single file whose job size is unknown was most likely named on purpose,
  // so no rank is reported as missing.
  bool IsSizeKnown = Latest.Ranks.begin()->second->Header.JobSize;
  if (Latest.Ranks.size() == Latest.Size ||
      (Latest.Ranks.size() == 1 && !IsSizeKnown))
    return "";
  constexpr size_t MostNamed = 3;
  uint64_t Missing = Latest.Size - Latest.Ranks.size();
  std::vector<std::string> Named;
  for (uint64_t Rank = 0; Named.size() < std::min<uint64_t>(Missing, MostNamed);
       ++Rank)
    if (!Latest.Ranks.count(Rank))
      Named.push_back(utostr(Rank));
  return "Of ranks 0 to " + utostr(Latest.Size - 1) +
         (Jobs.size() > 1 ? " of the latest job" : "") + ", only " +
         utostr(Latest.Ranks.size()) +
         (Latest.Ranks.size() == 1 ? " is" : " are") +
         " here. Missing: " + join(Named, ", ") +
         (Missing > MostNamed ? " and " + utostr(Missing - MostNamed) + " more."
                              : ".");
}

static std::string describeSeveralJobs(ArrayRef<Job> Jobs) {
  if (Jobs.size() < 2)
    return "";
  std::vector<std::string> Stale;
  for (const Job &Earlier : Jobs.drop_back())
    for (const ProcessInfo *Process : make_second_range(Earlier.Ranks))
      Stale.push_back(Process->File);
  return "The ranks of " + counted(Jobs.size(), "job") +
         " are added up. These files are not of the latest job, and may be "
         "stale: " +
         printable(firstFew(Stale)) +
         ". With no argument, cygnet reads only the latest run in the current "
         "folder.";
}

static std::string describeFolded(const Profile &Run) {
  Metrics Beneath;
  uint64_t NamelessCalls = 0;
  unsigned OpenFoldedNodes = 0;
  bool HasFoldedNode = false;
  auto IsFolded = [&](PathId Id) {
    return Run.siteOf(Id).Kind == SiteKind::Folded;
  };
  Run.Tree.walk(
      [&](PathId Id) {
        OpenFoldedNodes += IsFolded(Id);
        if (!OpenFoldedNodes)
          return;
        HasFoldedNode = true;
        addTo(NamelessCalls, IsFolded(Id) ? Run.Tree[Id].calls() : 0);
        Beneath += Run.Tree[Id].Self;
      },
      [&](PathId Id) { OpenFoldedNodes -= IsFolded(Id); });
  if (!HasFoldedNode)
    return "";
  return "CYGNET_MAX_MEMORY was reached: " +
         counted(Beneath[Metric::Calls], "call") + " and " +
         showNs(Beneath[Metric::WallNs]) + " (" +
         showShare(Beneath[Metric::WallNs], Run.total()[Metric::WallNs]) +
         ") lost their paths and are under [folded]" +
         (NamelessCalls
              ? ", " + utostr(NamelessCalls) + " of them without a function."
              : ".");
}

static std::string describeScaling(const Profile &Run) {
  if (!Run.isScaled())
    return "";
  RootUse Sum;
  std::vector<std::string> Unseen;
  for (const auto &[Id, Use] : Run.Tree.Roots) {
    Sum += Use;
    if (Use.Entries && !Use.Collected)
      Unseen.push_back(Run.siteOf(Id).Short);
  }
  std::string Text =
      std::string(Run.HasThreads ? "Counts" : "Counts and times") +
      " beneath roots are estimates, scaled by entries/collected (" +
      utostr(Sum.Entries) + "/" + utostr(Sum.Collected) + " in all).";
  if (Run.HasThreads)
    Text += " A root's time was sampled in all its entries, and is shared out "
            "as in the collected ones; where those had no sample, it is shown "
            "as the root's own.";
  if (!Unseen.empty())
    Text += " No entry of " + firstFew(Unseen) +
            " was collected, so nothing beneath is known.";
  return Text;
}

/// Names the roots whose collected entries are too few to stand for the rest.
static std::string describeThinRoots(const Profile &Run) {
  if (!Run.HasThreads)
    return "";
  std::vector<std::string> OnlyFirst, FewlySampled;
  for (const auto &[Id, Use] : Run.Tree.Roots) {
    std::string Root = Run.siteOf(Id).Short;
    if (Use.Collected && !Use.LaterCollected && Use.Entries > Use.Collected)
      OnlyFirst.push_back(Root);
    if (Use.LaterCpuSamples < FewSamples &&
        Use.UncollectedSamples[Metric::CpuSamples] >= FewSamples)
      FewlySampled.push_back(Root);
  }
  std::string Text;
  if (!OnlyFirst.empty())
    Text += "Only first entries of " + firstFew(OnlyFirst) +
            " were collected, so a call that is made once counts for every "
            "entry. ";
  if (!FewlySampled.empty())
    Text +=
        "The collected entries of " + firstFew(FewlySampled) +
        " had too few samples to divide its CPU time, so the shares beneath "
        "it may be off by more than their errors; --lines has all samples. ";
  return Text.empty() ? ""
                      : Text + "Lower CYGNET_SAMPLE_EVERY, or run for longer.";
}

static std::string describeGroupedThreads(const Profile &Run) {
  if (Run.HiddenGroups.empty())
    return "";
  return "More threads may match " + Run.ThreadFilter +
         ", but have lost their own names in the group " +
         firstFew(
             std::vector(Run.HiddenGroups.begin(), Run.HiddenGroups.end())) +
         ".";
}

static std::string describeLimitedRecursion(const Profile &Run) {
  if (!Run.HasLimitedRecursion)
    return "";
  return "Recursion took so many ways that the rarer ones are shown on the "
         "shortest path to each function. In a tree, some totals lack them; "
         "the totals by function do not.";
}

static std::string describeMixedFormats(const Profile &Run) {
  if (Run.HasThreads ||
      none_of(Run.Processes, std::mem_fn(&ProcessInfo::HasThreads)))
    return "";
  return "Some of the profiles have format 1, so only wall-clock time is "
         "shown.";
}

static std::string describeOversubscription(const Profile &Run) {
  if (!Run.isOversubscribed())
    return "";
  return "Threads were ready to run but had no core for " +
         showNs(Run.total()[Metric::ReadyNs]) +
         ". That part of the time off the CPU comes from a busy machine, and "
         "not from locks or I/O.";
}

static std::string describeHostFallback(const Profile &Run) {
  const Metrics Regions =
      Run.sumOf([](SiteKind Kind) { return Kind == SiteKind::Target; });
  uint64_t OnHost = Regions[Metric::HostLaunches],
           Launches = Regions[Metric::Calls];
  if (!OnHost)
    return "";
  return "Target regions fell back to the host in " + utostr(OnHost) + " of " +
         counted(Launches, "launch", "launches") +
         ". Such a launch uses no device, and moves no bytes.";
}

static std::string describeUntimedKernels(const Profile &Run) {
  uint64_t Timed = 0, Launches = 0;
  for (const Site &Row : Run.Sites)
    if (Row.Kind == SiteKind::Kernel) {
      addTo(Timed, std::min(Row.Self[Metric::TimedLaunches], Row.calls()));
      addTo(Launches, Row.calls());
    }
  if (Timed == Launches || Run.has(CaveatCode::TimeOff))
    return "";
  return "The kernels' device time lacks " + utostr(Launches - Timed) + " of " +
         counted(Launches, "launch", "launches") +
         ", whose end was not seen before the profile was saved.";
}

static std::string describeSpan(const Profile &Run) {
  if (!Run.Span)
    return "";
  return "Only sampled time is narrowed to the span. Calls have no timeline, "
         "so they are those of the whole run. So are work, bytes, the heap's "
         "figures, entries and their percentiles, device time, and time held "
         "or blamed. A path's time "
         "divides among its lines and frames as in the whole run.";
}

static std::string describeNotHidden(const Profile &Run) {
  std::vector<std::string> Names;
  Names.reserve(Run.NotHidden.size());
  for (SiteId Id : Run.NotHidden)
    Names.push_back(Run.Sites[Id].Label);
  return Names.empty()
             ? ""
             : "Where it has no caller to take its time, --hide leaves " +
                   firstFew(Names) + ".";
}

/// Less doubtful time than this is not worth a sentence.
static constexpr double LeastDoubtfulNs = 30e6;

static std::string describeDoubtfulTime(const Profile &Run) {
  SampledTime Cpu = Run.total().cpu();
  if (Cpu.DoubtfulNs <= std::max(Cpu.Ns / 20.0, LeastDoubtfulNs))
    return "";
  return showNs(Cpu.DoubtfulNs) +
         " of CPU time had no samples at random moments, so the errors of the "
         "shares are large. Such samples need a second core or "
         "perf_event_open, and threads that live for a millisecond or more.";
}

static std::string describeDoubtfulFrames(const Profile &Run) {
  double LeastNs = std::max(Run.total()[Metric::CpuNs] / 10.0, LeastDoubtfulNs);
  // The node [no sample] explains the errors of time outside the paths.
  std::vector<bool> IsOutside(Run.Tree.size());
  bool HasLargeError = false;
  for (PathId Id = Top + 1; Id < Run.Tree.size(); ++Id) {
    IsOutside[Id] = IsOutside[Run.Tree[Id].Parent] ||
                    Run.siteOf(Id).Kind == SiteKind::Outside;
    HasLargeError |=
        !IsOutside[Id] &&
        boundOfVariance(Run.Tree[Id].Self[Metric::SplitVariance]) > LeastNs;
  }
  if (!HasLargeError || Run.Span || !describeDoubtfulTime(Run).empty())
    return "";
  return "Without perf_event_open, only the kernel's ticks tell inlined, "
         "skipped "
         "and short functions from their callers. Ticks can keep step with a "
         "thread that sleeps, so "
         "those shares may be far off, but their callers' totals hold. To "
         "measure one surely, name it in a list.";
}

static std::string describeUnusableFiles(const Profile &Run) {
  if (!Run.Symbols || Run.Symbols->Problems.empty())
    return "";
  return firstFew(Run.Symbols->Problems) +
         ", so the code there has no lines or names but those of its probes. "
         "If you have the file that ran, name its folder with --debug-dir.";
}

static std::string describeDamagedFiles(const Profile &Run) {
  if (Run.FileFaults.empty())
    return "";
  return "The report is partial: it leaves out " +
         counted(Run.FileFaults.size(), "file") + " that cannot be read (" +
         printable(firstFew(Run.FileFaults)) + ").";
}

std::vector<Caveat> caveats(const Profile &Run) {
  std::vector<Job> Jobs = findJobs(Run.Processes);
  std::vector<Caveat> Caveats = {
      {"damaged_files", describeDamagedFiles(Run)},
      {"incomplete", describeIncomplete(Run),
       "Read it on the machine where it ran, once the process has ended."},
      {"missing_ranks", describeMissingRanks(Run, Jobs),
       "Copy their files here from the nodes."},
      {"several_jobs", describeSeveralJobs(Jobs)},
      {"time_span", describeSpan(Run)},
      {"not_hidden", describeNotHidden(Run)},
      {"folded", describeFolded(Run), RaiseMemoryLimit},
      {"scaled", describeScaling(Run), "CYGNET_SAMPLE_EVERY=1 collects all."},
      {"few_collected", describeThinRoots(Run)},
      {"grouped_threads", describeGroupedThreads(Run)},
      {"limited_recursion", describeLimitedRecursion(Run)},
      {"mixed_formats", describeMixedFormats(Run)},
      {"host_fallback", describeHostFallback(Run),
       "Set OMP_TARGET_OFFLOAD=mandatory to see why."},
      {"untimed_kernels", describeUntimedKernels(Run)},
      {"oversubscribed", describeOversubscription(Run),
       "Use fewer threads, or a quieter machine."},
      {"uncertain_shares", describeDoubtfulTime(Run)},
      {"uncertain_frames", describeDoubtfulFrames(Run)},
      {"changed_files", describeUnusableFiles(Run)}};
  for (const std::string &Note : Run.Notes)
    Caveats.push_back({"note", Note});
  for (uint64_t Code : Run.CaveatCodes)
    Caveats.push_back(describeCode(Code));
  erase_if(Caveats, [](const Caveat &Noted) { return Noted.Sentence.empty(); });
  return Caveats;
}

} // namespace cygnet
