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
  if (HasCpuTime)
    append_range(Headings, Table::Row{"cpu", "off_cpu", "ready"});
  if (Run.LeastWaiting)
    append_range(Headings, Table::Row{"mpi", "mpi%", "mpi_bytes"});
  Headings.emplace_back("slowest function");
  Table Rows = table(Headings);
  for (const RankInfo &Rank : Ranks)
    Rows.add([&] {
      const ProcessInfo &First = Run.Processes[Rank.Process];
      const Metrics &Sum = Rank.Sum;
      // Only the last column may hold blanks.
      std::string Host = join(split(First.Host, ' '), "_");
      Table::Row Cells = {
          Run.rankName(Rank),
          Host.empty() ? "-" : Host,
          showNs(First.Header.WallNs),
          utostr(Sum[Metric::Calls]),
          showNs(Sum[Metric::WallNs]),
          showShare(Rank.Waits[Metric::WallNs], Sum[Metric::WallNs])};
      if (HasCpuTime)
        append_range(Cells,
                     Table::Row{showNs(Sum.cpu().Ns), showNs(Sum.offCpu().Ns),
                                showNs(Sum[Metric::ReadyNs])});
      if (uint64_t MpiNs = Rank.Mpi[Metric::WallNs]; Run.LeastWaiting)
        append_range(Cells, Table::Row{showNs(MpiNs),
                                       showShare(MpiNs, Rank.MpiThreadsNs),
                                       utostr(Rank.Mpi[Metric::Bytes])});
      Cells.push_back(Rank.Slowest ? name(*Rank.Slowest) : "-");
      return Cells;
    });
  print(Rows, "", HasRanks ? "Ranks" : "Processes");
}

} // namespace cygnet
