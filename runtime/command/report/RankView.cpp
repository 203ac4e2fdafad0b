//===- RankView.cpp - A row for each rank or process ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "report/Views.h"
#include "llvm/ADT/StringExtras.h"

namespace cygnet {

using namespace llvm;

std::string Views::rankName(const RankInfo &Rank) const {
  const format::Process &Header = Run.Processes[Rank.Process].Header;
  if (Header.RankPlusOne)
    return utostr(Header.RankPlusOne - 1);
  bool HasRanks = Run.Processes.back().Header.RankPlusOne;
  return (HasRanks ? "pid:" : "") + utostr(Header.Pid);
}

void Views::ranks() {
  std::vector<RankInfo> Ranks = Run.Ranks;
  if (Options.Sort)
    stable_sort(Ranks, [&](const RankInfo &Left, const RankInfo &Right) {
      return isBefore({Left.Sum, Left.Sum}, "", {Right.Sum, Right.Sum}, "",
                      SortKey::Name);
    });
  bool HasRanks = Run.Processes.back().Header.RankPlusOne;
  Table::Row Headings = {HasRanks ? "rank" : "pid",
                         "host",
                         "wall",
                         "calls",
                         "thread_time",
                         "waits%"};
  if (HasCpuTime)
    append_range(Headings, Table::Row{"cpu", "off_cpu", "ready"});
  Headings.emplace_back("slowest function");
  Table Rows = table(Headings);
  for (const RankInfo &Rank : Ranks)
    Rows.add([&] {
      const ProcessInfo &First = Run.Processes[Rank.Process];
      const Metrics &Sum = Rank.Sum;
      // Only the last column may hold blanks.
      std::string Host = join(split(First.Host, ' '), "_");
      Table::Row Cells = {
          rankName(Rank),
          Host.empty() ? "-" : Host,
          showNs(First.Header.WallNs),
          utostr(Sum[Metric::Calls]),
          showNs(Sum[Metric::WallNs]),
          showShare(Rank.Waits[Metric::WallNs], Sum[Metric::WallNs])};
      if (HasCpuTime)
        append_range(Cells,
                     Table::Row{showNs(Sum.cpu().Ns), showNs(Sum.offCpu().Ns),
                                showNs(Sum[Metric::ReadyNs])});
      Cells.push_back(Rank.Slowest ? name(*Rank.Slowest) : "-");
      return Cells;
    });
  print(Rows, "", HasRanks ? "Ranks" : "Processes");
}

} // namespace cygnet
