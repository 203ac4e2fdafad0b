//===- ViewLists.cpp - Which tables each output has -----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "report/ViewLists.h"

using namespace llvm;

namespace cygnet {

static constexpr size_t All = 0;

void addSummary(const Profile &Run, Views &Tables) {
  constexpr size_t Brief = 3;
  bool HasRoots = !Run.Tree.Roots.empty(), HasDevice = !Run.DeviceCalls.empty();
  // Most programs have mutexes that threads hardly wait for, so a mutex counts
  // only if its wait is notable.
  bool HasLocks = any_of(Run.Sites, [&](const Site &Row) {
    return format::isLock(Row.Kind) && Row.IsInTree &&
           (!format::isThreadsLock(Row.Kind) ||
            Row.Self[Metric::WallNs] > Run.total()[Metric::WallNs] / 200);
  });
  bool HasRegions = !Run.regions().empty();
  bool IsCrowded =
      HasRoots || HasRegions || HasLocks || HasDevice || Run.Ranks.size() > 1;
  Tables.hottest(IsCrowded ? 8 : 14);
  Tables.longestOffCpu(Brief);
  Tables.libraryCalls(Brief, /*OnlyMpi=*/true);
  Tables.serialCode(Brief);
  Tables.parallelRegions(Brief, /*OnlyUneven=*/true);
  Tables.perRank(Brief);
  if (HasRoots)
    Tables.roots(Brief);
  if (HasRegions)
    Tables.regions(5);
  if (HasLocks)
    Tables.locks(Brief, /*WithPaths=*/false);
  Tables.targets(Brief);
  if (HasDevice)
    Tables.deviceFunctions(Brief);
}

ArrayRef<View> allViews() {
  static const View Table[] = {
      {"flat", "Each function",
       [](Views &Tables) {
         Tables.flat();
         Tables.perRank(All);
       }},
      {"tree", "Each call path",
       [](Views &Tables) {
         Tables.tree();
         Tables.targets(All);
       }},
      {"inverted", "The tree from callees up to callers",
       [](Views &Tables) { Tables.inverted(); }},
      {"work", "Each function's work, and the time that a unit of it takes",
       [](Views &Tables) { Tables.work(); }, Metric::Work},
      {"lines", "CPU time by source line",
       [](Views &Tables) { Tables.lines(); }, Metric::CpuNs},
      {"threads",
       "Each thread or pool, and OpenMP's regions over their threads",
       [](Views &Tables) {
         Tables.threads();
         Tables.parallelRegions(All);
       },
       Metric::CpuNs},
      {"ranks", "Each MPI rank or process",
       [](Views &Tables) { Tables.ranks(); }},
      {"messages", "MPI's messages between each pair of ranks, and their sizes",
       [](Views &Tables) { Tables.messages(100); }},
      {"library", "Library calls, with bytes",
       [](Views &Tables) { Tables.libraryCalls(All, /*OnlyMpi=*/false); }},
      {"heap", "Allocations and, with CYGNET_HEAP=on, the peak and leaks",
       [](Views &Tables) { Tables.heap(10); }},
      {"roots", "Context roots and their entries",
       [](Views &Tables) { Tables.roots(All); }},
      {"regions", "Regions and requests, with their percentiles",
       [](Views &Tables) { Tables.regions(All); }},
      {"slowest",
       "The slowest entries of roots, regions and requests, and where their "
       "time went",
       [](Views &Tables) { Tables.slowest(); }, Metric::CpuNs},
      {"locks", "Locks and mutexes, and who held them",
       [](Views &Tables) { Tables.locks(All, /*WithPaths=*/true); }},
      {"device", "Device functions, target regions and kernels",
       [](Views &Tables) {
         Tables.deviceFunctions(All);
         Tables.targets(All);
       }}};
  return Table;
}

std::vector<PageSection> pageSections(const Profile &Run) {
  // A search can find only the rows that the page has.
  std::vector<PageSection> Sections = {
      {"functions", "Functions", All, [](Views &Tables) { Tables.flat(); }},
      {"ranks", "Per rank or process", All,
       [](Views &Tables) { Tables.perRank(All); }},
      {"roots", "Context roots", All, [](Views &Tables) { Tables.roots(All); }},
      {"regions", "Regions and requests", All,
       [](Views &Tables) { Tables.regions(All); }},
      {"locks", "Locks", All,
       [](Views &Tables) { Tables.locks(All, /*WithPaths=*/false); }},
      {"lock-paths", "Paths that waited for and held locks", All,
       [](Views &Tables) { Tables.lockPaths(All); }},
      {"targets", "Target regions and kernels", All,
       [](Views &Tables) { Tables.targets(All); }},
      {"device", "Device functions", All,
       [](Views &Tables) { Tables.deviceFunctions(All); }},
      {"off-cpu", "Waits and time off the CPU", MostPageRows,
       [](Views &Tables) { Tables.longestOffCpu(All); }}};
  if (Run.has(Metric::Work))
    Sections.insert(
        Sections.begin() + 1,
        {"work", "Work", All, [](Views &Tables) { Tables.work(); }});
  if (Run.HasThreads)
    Sections.insert(Sections.end(),
                    {{"slowest", "Slowest entries", std::nullopt,
                      [](Views &Tables) { Tables.slowest(); }},
                     {"lines", "Source lines", MostPageRows,
                      [](Views &Tables) { Tables.lines(); }},
                     {"threads", "Threads", MostPageRows,
                      [](Views &Tables) { Tables.threads(); }}});
  Sections.push_back(
      {"library", "Library calls", MostPageRows,
       [](Views &Tables) { Tables.libraryCalls(All, /*OnlyMpi=*/false); }});
  Sections.push_back(
      {"heap", "Heap", MostPageRows, [](Views &Tables) { Tables.heap(All); }});
  Sections.push_back(
      {"parallel", "Parallel regions, with each thread's busy time",
       MostPageRows, [](Views &Tables) { Tables.parallelRegions(All); }});
  Sections.push_back({"messages", "Messages", MostPageRows,
                      [](Views &Tables) { Tables.messages(All); }});
  Sections.push_back({"serial", "Idle workers", MostPageRows,
                      [](Views &Tables) { Tables.serialCode(All); }});
  if (Run.Ranks.size() > 1)
    Sections.push_back({"processes", Run.hasRanks() ? "Ranks" : "Processes",
                        All, [](Views &Tables) { Tables.ranks(); }});
  return Sections;
}

} // namespace cygnet
