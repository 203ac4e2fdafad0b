//===- PathViews.cpp - The tree, callers and roots ------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "report/Views.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cygnet {

static constexpr Column CpuColumnsOfPaths[] = {
    Column::Cpu, Column::TotalCpu, Column::TotalCpuShare, Column::TotalOffCpu};

/// The paths that lead to a marked site or lie beneath one.
static std::vector<bool> pathsThrough(const CallTree &Tree,
                                      const std::vector<bool> &Sites) {
  std::vector<bool> Marks(Tree.size());
  for (PathId Id = 1; Id < Tree.size(); ++Id)
    Marks[Id] = Sites[Tree[Id].Site] || Marks[Tree[Id].Parent];
  for (PathId Id = Tree.size() - 1; Id != Top; --Id)
    if (Marks[Id])
      Marks[Tree[Id].Parent] = true;
  return Marks;
}

/// Past a screen's width, a number takes the place of more blanks.
static std::string indentation(size_t Depth) {
  constexpr size_t MaxIndented = 40;
  return std::string(2 * std::min(Depth, MaxIndented), ' ') +
         (Depth > MaxIndented ? "(" + utostr(Depth) + ") " : "");
}

void Views::tree() {
  const CallTree &Tree = Run.Tree;
  std::vector<bool> IsShown = pathsThrough(Tree, PassesFilter);
  // This is a stack of paths and their depths, with the next to print on top.
  std::vector<std::pair<PathId, size_t>> Pending;
  auto PushChildren = [&](PathId Parent, size_t Depth) {
    size_t First = Pending.size();
    for (PathId Id = Tree[Parent].FirstChild; Id; Id = Tree[Id].NextSibling)
      if (IsShown[Id])
        Pending.emplace_back(Id, Depth);
    std::stable_sort(Pending.begin() + First, Pending.end(),
                     [&](auto Later, auto Sooner) {
                       return isBefore(Tree[Sooner.first], Tree[Later.first]);
                     });
  };

  Columns Shown = figureColumns(CpuColumnsOfPaths, Column::TotalReady);
  Table Rows = table(withHeadings({}, Shown, "path"));
  for (PushChildren(Top, 0); !Pending.empty();) {
    PathId Id = Pending.back().first;
    size_t Depth = Pending.back().second;
    Pending.pop_back();
    auto MakeCells = [&] {
      return withCells({}, Shown, Tree[Id], Run.total(),
                       indentation(Depth) + name(Tree[Id].Site));
    };
    Rows.add(MakeCells, Run.siteOf(Id).isWait());
    if (Depth + 1 != Options.Depth)
      PushChildren(Id, Depth + 1);
  }
  print(Rows, NoCalls);
}

void Views::callers() {
  const CallTree &Tree = Run.Tree;
  std::vector<bool> IsCallee = named(Options.Callers);
  // Each Path here sums all calls from one site, which is its Site. Its Parent
  // is Top only for the calls at the top of a thread.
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

  Columns Shown = figureColumns(CpuColumnsOfPaths, Column::TotalReady);
  for (SiteId Callee : sortedSites(SortKey::Cpu)) {
    auto Callers = to_vector_of<Path, 0>(make_second_range(CallersOf[Callee]));
    stable_sort(Callers, [&](const Path &Left, const Path &Right) {
      return isBefore(Left, Right);
    });
    Table Rows = table(withHeadings({}, Shown, "caller"));
    for (const Path &Caller : Callers)
      Rows.add([&] {
        return withCells({}, Shown, Caller, Run.total(),
                         Caller.Parent ? name(Caller.Site) : callPath(Top));
      });
    print(Rows, "", name(Callee) + ", by caller");
  }
}

void Views::roots(size_t Limit) {
  const CallTree &Tree = Run.Tree;
  auto Roots = to_vector_of<PathId>(make_first_range(Tree.Roots));
  stable_sort(Roots, [&](PathId Left, PathId Right) {
    return isBefore(Tree[Left], Tree[Right]);
  });
  Columns Shown = ifCpuTime({Column::TotalCpu, Column::TotalOffCpu});
  Table Rows = table(
      withHeadings({"entries", "collected", "scale", "total", "per_entry"},
                   Shown, "root"),
      Limit);
  for (PathId Id : Roots) {
    if (!PassesFilter[Tree[Id].Site])
      continue;
    Rows.add([&] {
      const RootUse &Use = Tree.Roots.at(Id);
      SampledTime Total = Tree[Id].Total.wall();
      std::string Scale = "-", PerEntry = "-";
      if (Use.Entries && Use.Collected)
        Scale = formatv("x{0:f2}", double(Use.Entries) / Use.Collected);
      if (Use.Entries && (Use.Collected || HasCpuTime))
        PerEntry = showTime(
            {Tree[Id].Self[Metric::DurationNs] / Use.Entries, Total.Samples});
      return withCells({utostr(Use.Entries), utostr(Use.Collected), Scale,
                        showTime(Total), PerEntry},
                       Shown, Tree[Id], Run.total(), name(Tree[Id].Site));
    });
  }
  print(Rows, "No context root was entered. Name roots with 'root:PATTERN' in "
              "a list.");
}

} // namespace cygnet
