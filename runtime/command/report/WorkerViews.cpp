//===- WorkerViews.cpp - A row for each thread, rank or pair of ranks -----===//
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
static std::vector<ThreadInfo> groupPools(const Profile &Run) {
  // Ranks and OpenMP's threads differ in their load, unless they are too many.
  constexpr size_t MostNumberedThreads = 64;
  bool KeepsNumbered = Run.Threads.size() <= MostNumberedThreads;
  std::vector<ThreadInfo> Rows;
  std::map<std::pair<bool, std::string>, std::vector<const ThreadInfo *>> Alike;
  for (const ThreadInfo &Thread : Run.Threads)
    if (KeepsNumbered &&
        (Thread.OpenMPNumber || (Thread.IsMain && Run.hasRanks())))
      Rows.push_back(Thread);
    else
      Alike[{Thread.IsMain, threadNamePattern(Thread.Name)}].push_back(&Thread);

  for (const auto &[Key, Members] : Alike) {
    ThreadInfo Pool = *Members.front();
    for (const ThreadInfo *Member : drop_begin(Members)) {
      if (Member->Name != Pool.Name)
        Pool.Name = Key.second;
      Pool.Tid = 0;
      Pool.OpenMPNumber.reset();
      addTo(Pool.WaitNs, Member->WaitNs);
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
      Run.ThreadFilter.empty() ? groupPools(Run) : Run.Threads;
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

  bool HasRanks = Run.hasRanks();
  bool HasProcesses = HasRanks || Run.Processes.size() > 1;
  bool HasOpenMP = any_of(Threads, std::mem_fn(&ThreadInfo::OpenMPNumber));
  // The headings and the cells are chosen alike.
  auto Choose = [&](Table::Row All) {
    bool IsShown[] = {true,
                      HasProcesses,
                      HasOpenMP,
                      true,
                      true,
                      true,
                      true,
                      true,
                      true,
                      HasRanks || HasOpenMP,
                      Run.has(Metric::Work),
                      true};
    Table::Row Chosen;
    for (auto [Next, IsWanted] : zip_equal(All, IsShown))
      if (IsWanted)
        Chosen.push_back(std::move(Next));
    return Chosen;
  };
  Table Rows = table(
      Choose({"threads", HasRanks ? "rank" : "pid", "omp", "tid", "wall", "cpu",
              "cpu%", "off_cpu", "ready", "waits", "work", "thread"}));
  for (const ThreadInfo &Thread : Threads)
    Rows.add([&] {
      const Metrics &Times = Thread.Times;
      const format::Process &Header = Run.Processes[Thread.Process].Header;
      return Choose(
          {Thread.Count ? Cell::count(Thread.Count).undivided() : Cell::none(),
           !Thread.Tid || (HasRanks && !Header.RankPlusOne)
               ? Cell::none()
               : Cell::id(HasRanks ? Header.RankPlusOne - 1 : Header.Pid),
           Thread.OpenMPNumber ? Cell::id(*Thread.OpenMPNumber) : Cell::none(),
           Thread.Tid ? Cell::id(Thread.Tid) : Cell::none(),
           Cell::time(Times[Metric::WallNs]), Cell::time(Times.cpu().Ns),
           Cell::share(Times.cpu().Ns, AllCpuNs), Cell::time(Times.offCpu().Ns),
           Cell::time(Times[Metric::ReadyNs]), Cell::time(Thread.WaitNs),
           Cell::count(Times[Metric::Work]),
           Thread.Name + (Thread.IsMain ? " (main)" : "")});
    });
  show(std::move(Rows), "No thread ran a probe.",
       "Threads, with the kernel's times",
       Run.isOversubscribed() ? ArrayRef<StringRef>() : StringRef("ready"));
}

void Views::parallelRegions(size_t Limit, bool OnlyUneven) {
  auto LostNs = [&](SiteId Id) {
    const ThreadSpread &Spread = Run.Load.Regions.at(Id);
    return double(Spread.MostNs - Spread.meanNs()) * Spread.Threads;
  };
  std::vector<SiteId> Ids = sortedSites(SortKey::Total);
  erase_if(Ids, [&](SiteId Id) {
    return !Run.Load.Regions.count(Id) ||
           (OnlyUneven && LostNs(Id) <= Run.total()[Metric::WallNs] / 10.0);
  });
  Table Rows =
      table({"threads", "least", "mean", "most", "balance", "region"}, Limit);
  for (SiteId Id : Ids)
    Rows.add([&]() -> Table::Row {
      const ThreadSpread &Spread = Run.Load.Regions.at(Id);
      auto Time = [&](uint64_t Ns) {
        return Cell::time(SampledTime{Ns, Run.Sites[Id].Total.wall().Samples /
                                              Spread.Threads});
      };
      return {Cell::count(Spread.Threads).undivided(),
              Time(Spread.LeastNs),
              Time(Spread.meanNs()),
              Time(Spread.MostNs),
              Spread.MostNs ? Cell::share(Spread.meanNs(), Spread.MostNs)
                            : Cell::none(),
              nameCell(Id)};
    });
  show(std::move(Rows), "", "Parallel regions, with each thread's busy time");
}

void Views::messages(size_t Limit) {
  MessageCount All;
  std::vector<const RankPair *> Pairs;
  for (const RankPair &Pair : Run.Messages) {
    All += Pair;
    Pairs.push_back(&Pair);
  }
  auto Weight = [&](const RankPair *Pair) {
    return Options.Sort == SortKey::Calls ? std::pair(Pair->Count, Pair->Bytes)
                                          : std::pair(Pair->Bytes, Pair->Count);
  };
  if (Options.Sort != SortKey::Name)
    stable_sort(Pairs, [&](const RankPair *Left, const RankPair *Right) {
      return Weight(Left) > Weight(Right);
    });
  auto Cells = [&](MessageCount Part, std::string Name) -> Table::Row {
    return {Cell::count(Part.Count),
            Cell::share(Part.Count, All.Count),
            Cell::count(Part.Bytes),
            Cell::share(Part.Bytes, All.Bytes),
            Cell::size(double(Part.Bytes) / Part.Count).undivided(),
            std::move(Name)};
  };
  auto Headings = [](const char *Name) -> Table::Row {
    return {"messages", "messages%", "bytes", "bytes%", "mean", Name};
  };
  Table ByPair = table(Headings("from -> to"), Limit);
  for (const RankPair *Pair : Pairs)
    ByPair.add([&] {
      return Cells(*Pair, utostr(Pair->From) + " -> " + utostr(Pair->To));
    });
  bool IsNarrowed = Run.Span || !Run.ThreadFilter.empty();
  show(std::move(ByPair), "No point-to-point message was recorded.",
       "Point-to-point messages between ranks of the world" +
           std::string(IsNarrowed ? ", of all threads and the whole run" : ""));
  Table BySize(Headings("size"), /*Limit=*/0);
  for (const auto &Alike : Run.MessageSizes)
    BySize.add([&] {
      auto [Least, Most] = sizesWithBits(Alike.first);
      return Cells(Alike.second, (Least < Most ? utostr(Least) + " to " : "") +
                                     counted(Most, "byte"));
    });
  show(std::move(BySize), "", "Their sizes");
}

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
  bool UsesMpi = Run.usesMpi();
  if (UsesMpi)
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
      if (uint64_t MpiNs = Rank.Mpi[Metric::WallNs]; UsesMpi)
        append_range(Cells, Table::Row{Cell::time(MpiNs),
                                       Cell::share(MpiNs, Rank.MpiThreadsNs),
                                       Cell::count(Rank.Mpi.usedBytes())});
      if (Run.has(Metric::Work))
        Cells.push_back(Cell::count(Sum[Metric::Work]));
      Cells.push_back(Rank.Slowest ? nameCell(*Rank.Slowest) : Cell::none());
      return Cells;
    });
  show(std::move(Rows), "", HasRanks ? "Ranks" : "Processes",
       {"calls", "thread_time", "off_cpu", "ready", "mpi"});
}

} // namespace cygnet
