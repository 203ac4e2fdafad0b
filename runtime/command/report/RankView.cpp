//===- RankView.cpp - A row for each rank or process ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "report/Views.h"
#include "llvm/ADT/StringExtras.h"

namespace cygnet {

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
