//===- WorkerViews.cpp - A row for each thread, or for each rank ----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "report/Views.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cygnet {

/// More threads than this with like names are a pool, and share a row.
static constexpr uint64_t MostSeparateThreads = 4;

/// A main thread is grouped only with those of other processes.
static std::vector<ThreadInfo> groupPools(ArrayRef<ThreadInfo> Threads) {
  std::map<std::pair<bool, std::string>, std::vector<const ThreadInfo *>> Alike;
  for (const ThreadInfo &Thread : Threads)
    Alike[{Thread.IsMain, threadNamePattern(Thread.Name)}].push_back(&Thread);

  std::vector<ThreadInfo> Rows;
  for (const auto &[Key, Members] : Alike) {
    ThreadInfo Pool = *Members.front();
    for (const ThreadInfo *Member : drop_begin(Members)) {
      if (Member->Name != Pool.Name)
        Pool.Name = Key.second;
      Pool.Tid = 0;
      addTo(Pool.Count, Member->Count);
      Pool.Times += Member->Times;
    }
    if (Pool.Count > MostSeparateThreads)
      Rows.push_back(Pool);
    else
      append_range(Rows, make_pointee_range(Members));
  }
  return Rows;
}

void Views::threads() {
  // Whoever names a pool wants to see its members.
  std::vector<ThreadInfo> Threads =
      Run.ThreadFilter.empty() ? groupPools(Run.Threads) : Run.Threads;
  // The process also has the time of threads before they were noticed.
  uint64_t KnownNs = Run.threadTimes()[Metric::CpuNs];
  uint64_t AllCpuNs = std::max(KnownNs, Run.total()[Metric::CpuNs]);
  if (uint64_t Ns = AllCpuNs - KnownNs; Ns > AllCpuNs / 1000) {
    Threads.emplace_back().Name = "[no sample]";
    Threads.back().Times[Metric::WallNs] = Threads.back().Times[Metric::CpuNs] =
        Ns;
  }
  NameFilter Filter(Options.Filter);
  erase_if(Threads, [&](const ThreadInfo &Thread) {
    return !Filter.matches(Thread.Name);
  });
  stable_sort(Threads, [&](const ThreadInfo &Left, const ThreadInfo &Right) {
    return isBefore({Left.Times, Left.Times}, Left.Name,
                    {Right.Times, Right.Times}, Right.Name, SortKey::Cpu);
  });

  bool HasProcesses = Run.Processes.size() > 1;
  Table::Row Headings = {"threads", "tid",     "wall",  "cpu",
                         "cpu%",    "off_cpu", "ready", "thread"};
  if (HasProcesses)
    Headings.insert(Headings.begin() + 1, "pid");
  if (Run.has(Metric::Work))
    Headings.insert(Headings.end() - 1, "work");
  Table Rows = table(Headings);
  for (const ThreadInfo &Thread : Threads)
    Rows.add([&] {
      const Metrics &Times = Thread.Times;
      Table::Row Cells = {Thread.Count ? Cell::count(Thread.Count).undivided()
                                       : Cell::none(),
                          Thread.Tid ? Cell::id(Thread.Tid) : Cell::none(),
                          Cell::time(Times[Metric::WallNs]),
                          Cell::time(Times.cpu().Ns),
                          Cell::share(Times.cpu().Ns, AllCpuNs),
                          Cell::time(Times.offCpu().Ns),
                          Cell::time(Times[Metric::ReadyNs]),
                          Thread.Name + (Thread.IsMain ? " (main)" : "")};
      uint64_t Pid = Run.Processes[Thread.Process].Header.Pid;
      if (HasProcesses)
        Cells.insert(Cells.begin() + 1,
                     Thread.Tid ? Cell::id(Pid) : Cell::none());
      if (Run.has(Metric::Work))
        Cells.insert(Cells.end() - 1, Cell::count(Times[Metric::Work]));
      return Cells;
    });
  print(std::move(Rows), "No thread ran a probe.",
        "Threads, with the kernel's times");
}

using namespace llvm;

void Views::ranks() {
  std::vector<RankInfo> Ranks = Run.Ranks;
  if (Options.Sort)
    stable_sort(Ranks, [&](const RankInfo &Left, const RankInfo &Right) {
      return isBefore({Left.Sum, Left.Sum}, "", {Right.Sum, Right.Sum}, "",
                      SortKey::Name);
    });
  bool HasRanks = Run.hasRanks();
  Table::Row Headings = {HasRanks ? "rank" : "pid",
                         "host",
                         "wall",
                         "calls",
                         "thread_time",
                         "waits%"};
  if (Run.has(Metric::CpuNs))
    append_range(Headings, Table::Row{"cpu", "off_cpu", "ready"});
  if (Run.LeastWaiting)
    append_range(Headings, Table::Row{"mpi", "mpi%", "mpi_bytes"});
  if (Run.has(Metric::Work))
    Headings.emplace_back("work");
  Headings.emplace_back("slowest function");
  Table Rows = table(Headings);
  for (const RankInfo &Rank : Ranks)
    Rows.add([&] {
      const ProcessInfo &First = Run.Processes[Rank.Process];
      const Metrics &Sum = Rank.Sum;
      // Only the last column may hold blanks.
      std::string Host = join(split(First.Host, ' '), "_");
      Table::Row Cells = {
          Cell::number(Run.rankName(Rank), Rank.Process),
          Host.empty() ? "-" : Host,
          Cell::time(First.Header.WallNs),
          Cell::count(Sum[Metric::Calls]),
          Cell::time(Sum[Metric::WallNs]),
          Cell::share(Rank.Waits[Metric::WallNs], Sum[Metric::WallNs])};
      if (Run.has(Metric::CpuNs))
        append_range(Cells, Table::Row{Cell::time(Sum.cpu().Ns),
                                       Cell::time(Sum.offCpu().Ns),
                                       Cell::time(Sum[Metric::ReadyNs])});
      if (uint64_t MpiNs = Rank.Mpi[Metric::WallNs]; Run.LeastWaiting)
        append_range(Cells, Table::Row{Cell::time(MpiNs),
                                       Cell::share(MpiNs, Rank.MpiThreadsNs),
                                       Cell::count(Rank.Mpi[Metric::Bytes])});
      if (Run.has(Metric::Work))
        Cells.push_back(Cell::count(Sum[Metric::Work]));
      Cells.push_back(Rank.Slowest ? nameCell(*Rank.Slowest) : Cell::none());
      return Cells;
    });
  print(std::move(Rows), "", HasRanks ? "Ranks" : "Processes");
}

} // namespace cygnet
