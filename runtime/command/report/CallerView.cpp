//===- CallerView.cpp - A function's figures by caller --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "report/Views.h"
#include "llvm/ADT/MapVector.h"

using namespace llvm;

namespace cygnet {

void Views::callers() {
  const CallTree &Tree = Run.Tree;
  std::vector<bool> IsCallee =
      sitesNamed(Run.Sites, Options.Callers, /*MayBePart=*/true);
  // Each Path here sums the callee's figures for one calling site, which is the
  // Path's Site. Its Parent is Top only for the calls at the top of a thread.
  std::vector<MapVector<int64_t, Path>> CallersOf(Run.Sites.size());
  auto PairOf = [&](PathId Id) {
    const Path &Node = Tree[Id];
    return std::pair(Node.Site,
                     Node.Parent ? int64_t{Tree[Node.Parent].Site} : -1);
  };
  // A row's total has each time once, however often its call is on the path.
  std::map<std::pair<SiteId, int64_t>, unsigned> TimesOnPath;
  Tree.walk(
      [&](PathId Id) {
        const Path &Node = Tree[Id];
        if (!IsCallee[Node.Site])
          return;
        bool IsOutermost = TimesOnPath[PairOf(Id)]++ == 0;
        Path &Caller = CallersOf[Node.Site][PairOf(Id).second];
        Caller.Parent = Node.Parent;
        Caller.Site = Tree[Node.Parent].Site;
        Caller +=
            {Node.Self, IsOutermost ? Node.Total : Metrics(), Node.IsUncounted};
      },
      [&](PathId Id) {
        if (IsCallee[Tree[Id].Site])
          --TimesOnPath[PairOf(Id)];
      });

  Columns Shown = figureColumns(CpuColumnsOfPaths, /*AreTotals=*/true);
  for (SiteId Callee : sortedSites(SortKey::Cpu)) {
    auto Callers = to_vector_of<Path, 0>(make_second_range(CallersOf[Callee]));
    stable_sort(Callers, [&](const Path &Left, const Path &Right) {
      return isBefore(Left, Right);
    });
    Table Rows = table(Shown.headings("caller"));
    for (const Path &Caller : Callers)
      Rows.add([&] {
        return Shown.cells(Caller, Caller.Parent ? nameCell(Caller.Site)
                                                 : callPath(Top));
      });
    show(std::move(Rows), "", name(Callee) + ", by caller", MinorOfPaths);
  }
}

} // namespace cygnet
