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
  Tree.forEachShare(Run.Sites.size(), [&](const Path &Node,
                                          const Figures &Share) {
    if (!IsCallee[Node.Site])
      return;
    SiteId CallerSite = Tree[Node.Parent].Site;
    Path &Caller = CallersOf[Node.Site][Node.Parent ? int64_t{CallerSite} : -1];
    Caller.Parent = Node.Parent;
    Caller.Site = CallerSite;
    Caller += Share;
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
    print(Rows, "", name(Callee) + ", by caller");
  }
}

} // namespace cygnet
