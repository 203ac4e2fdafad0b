//===- Method.cpp - What ran, and how it was measured ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "notes/Method.h"
#include "llvm/ADT/StringExtras.h"
#include <numeric>

using namespace llvm;

namespace cygnet {

std::string headline(const Profile &Run) {
  std::set<std::string> Programs;
  uint64_t Threads = 0, ShownThreads = 0;
  for (const ProcessInfo &Process : Run.Processes) {
    Programs.insert(Process.Program);
    addTo(Threads, Process.Header.Threads);
  }
  for (const ThreadInfo &Thread : Run.Threads)
    addTo(ShownThreads, Thread.Count);
  std::string Text =
      firstFew(std::vector(Programs.begin(), Programs.end())) + ": ";
  if (Run.RankFilter)
    Text += "rank " + utostr(*Run.RankFilter) + ", ";
  else if (Run.hasRanks())
    Text += counted(Run.Ranks.size(), "rank") + ", ";
  else if (Run.Ranks.size() > 1)
    Text += counted(Run.Ranks.size(), "process", "processes") + ", ";
  if (Run.ThreadFilter.empty())
    Text += counted(Threads, "thread");
  else
    Text += utostr(ShownThreads) + " of " + counted(Threads, "thread") + " (" +
            Run.ThreadFilter + ")";
  Text += ", " + showNs(Run.wallNs()) + " of wall-clock time";
  if (Run.isSinceSave())
    Text += " since an earlier save";
  if (Run.Span)
    Text += ", narrowed from " + showMoment(Run.Span->FromNs) + " to " +
            showMoment(Run.Span->ToNs);
  return Text;
}

static std::string describeCounting(const Profile &Run) {
  std::vector<std::string> Early;
  for (const Site &Counted : Run.Sites)
    if (Counted.IsInTree && (Counted.Flags & format::SiteBeforeInlining))
      Early.push_back(Counted.Short);
  std::string Text = Run.isScaled() ? "Counts are" : "Counts are exact, and";
  Text += " of the calls that survive optimisation";
  if (!Early.empty())
    Text += "; all calls count for " + firstFew(Early) +
            " (probed before inlining)";
  if (Run.has(Metric::Work))
    Text += ". Work is the instructions that ran, by LLVM's cost model";
  return Text + ".";
}

static uint64_t longest(const Profile &Run, uint64_t format::Process::*Field) {
  uint64_t Ns = 0;
  for (const ProcessInfo &Process : Run.Processes)
    Ns = std::max(Ns, Process.Header.*Field);
  return Ns;
}

static std::string describeCpuSources(const Profile &Run) {
  using format::SampleKind;
  auto NsOf = [&](SampleKind Kind) {
    return double(Run.Cpu[static_cast<size_t>(Kind)]);
  };
  SmallVector<std::pair<std::string, double>> Sources = {
      {"samples from the task-clock event every " +
           showNs(longest(Run, &format::Process::SamplePeriodNs)),
       NsOf(SampleKind::Event)},
      {"looks from another core", NsOf(SampleKind::Running)},
      {"samples from the CPU timer every " +
           showNs(longest(Run, &format::Process::TickNs)),
       NsOf(SampleKind::Tick)},
      {"looks from the same core", NsOf(SampleKind::Runnable)}};
  double AllNs = std::accumulate(Run.Cpu.begin(), Run.Cpu.end(), 0.0);
  erase_if(Sources,
           [&](const auto &Source) { return Source.second <= AllNs / 20; });
  if (Sources.empty())
    return "CPU time is the kernel's; no sample found a thread running.";
  std::string Text = "CPU time is the kernel's, placed by ";
  ListSeparator And(" and by ");
  for (const auto &[Name, Ns] : Sources)
    Text += StringRef(And).str() + Name +
            (Sources.size() > 1 ? " (" + showShare(Ns, AllNs) + ")" : "");
  return Text + ".";
}

std::vector<std::string> methodNotes(const Profile &Run) {
  std::string FewSamplesMark =
      "~ marks a time that rests on too few samples (under " +
      utostr(FewSamples) + "); the whole profile has ";
  uint64_t PeriodNs = longest(Run, &format::Process::SamplePeriodNs);
  if (!Run.HasThreads)
    return {describeCounting(Run),
            "Time is each thread's wall-clock time, sampled about every " +
                showNs(PeriodNs) + " and summed over threads.",
            FewSamplesMark + utostr(Run.total()[Metric::WallSamples]) + "."};
  if (!PeriodNs)
    return {describeCounting(Run)};
  return {describeCounting(Run), describeCpuSources(Run),
          "Times are summed over threads. 'error' is the sampling error of the "
          "share before it, in points, at 95% confidence.",
          FewSamplesMark + utostr(Run.total().cpu().Samples) +
              " on the CPU and " + utostr(Run.total().offCpu().Samples) +
              " off it."};
}

} // namespace cygnet
