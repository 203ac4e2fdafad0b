//===- TreeViews.cpp - The call tree, from the top or from the callees ----===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "report/Views.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include <queue>

using namespace llvm;

namespace cygnet {

/// One row of either tree.
struct Views::Branch : Figures {
  SiteId Site = 0;
  /// Each pair is a path whose figures are in the row, and the ancestor of that
  /// path which the row stands for. Only in the inverted tree do the two
  /// differ.
  SmallVector<std::pair<PathId, PathId>, 1> Members;
  /// If a chain of callers between this row and the row above has no rows, this
  /// is the first of those callers.
  std::optional<SiteId> FirstPassedOver;
  size_t Depth = 0;
  /// These index the list of all branches.
  SmallVector<size_t, 0> ShownChildren;
};

/// Returns for each path whether it leads to one of the marked \p Sites, or
/// lies beneath one.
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

/// Returns the blanks for a row of this \p Depth. Where those would leave too
/// little of the screen's \p Width, the depth is printed as a number.
static std::string indentation(size_t Depth, size_t Width) {
  size_t MaxIndented = std::clamp<size_t>(lessOrZero(Width, 56) / 4, 6, 40);
  return std::string(2 * std::min(Depth, MaxIndented), ' ') +
         (Depth > MaxIndented ? "(" + utostr(Depth) + ") " : "");
}

/// Returns how much a branch deserves a row. Without a \p Key, this is the
/// larger of its shares of CPU time and of wall-clock time.
static double weightOf(const Metrics &Part, const Metrics &Whole,
                       std::optional<SortKey> Key) {
  auto Share = [](double Value, double All) { return All ? Value / All : 0; };
  double Cpu = Share(Part.cpu().Ns, Whole.cpu().Ns);
  double Wall = Share(Part[Metric::WallNs], Whole[Metric::WallNs]);
  double Calls = Share(Part[Metric::Calls], Whole[Metric::Calls]);
  // Calls only decide among branches that have no time.
  constexpr double TieBreak = 1e-9;
  if (Key == SortKey::Calls)
    return Calls;
  if (std::optional<Metric> Id = countedBy(Key))
    return Share(Part[*Id], Whole[*Id]) + TieBreak * Calls;
  if (Key == SortKey::OffCpu)
    return Share(Part.offCpu().Ns, Whole.offCpu().Ns) + TieBreak * Calls;
  bool IsByWall = Key == SortKey::Self || Key == SortKey::Total ||
                  Whole.cpu().Samples < FewSamples;
  return (IsByWall ? Wall : std::max(Cpu, Key == SortKey::Cpu ? 0 : Wall)) +
         TieBreak * Calls;
}

void Views::showBranches(std::vector<Branch> Tops,
                         function_ref<std::vector<Branch>(Branch &)> Expand,
                         const Columns &Shown, StringRef Heading, size_t Limit,
                         std::optional<size_t> Count) {
  // All[0] stands for the top of the tree. A candidate is a branch's weight,
  // its complemented index, so that the earlier branch wins a tie, and its
  // parent's index.
  std::deque<Branch> All(1);
  std::priority_queue<std::tuple<double, size_t, size_t>> Candidates;
  auto Offer = [&](std::vector<Branch> Children, size_t Parent) {
    for (Branch &Child : Children) {
      Child.Depth = All[Parent].Depth + 1;
      // Depth costs some weight, or one long chain of calls could take all rows
      // from its siblings.
      double Weight =
          std::log(weightOf(Child.Total, Run.total(), Options.Sort)) -
          Child.Depth / 10.0;
      Candidates.emplace(Weight, ~All.size(), Parent);
      All.push_back(std::move(Child));
    }
  };
  size_t RowCount = 0;
  for (Offer(std::move(Tops), 0);
       !Candidates.empty() && (!Limit || RowCount < Limit); ++RowCount) {
    size_t Index = ~std::get<1>(Candidates.top());
    All[std::get<2>(Candidates.top())].ShownChildren.push_back(Index);
    Candidates.pop();
    if (All[Index].Depth != Options.Depth)
      Offer(Expand(All[Index]), Index);
    All[Index].Members = {};
  }

  Table Rows(Shown.headings(Heading), /*Limit=*/0);
  for (std::vector<size_t> Pending = {0}; !Pending.empty();) {
    Branch &Next = All[Pending.back()];
    Pending.pop_back();
    if (Next.Depth)
      Rows.add(
          [&] {
            std::string Way = Next.FirstPassedOver
                                  ? name(*Next.FirstPassedOver) + " > ... > "
                                  : "";
            return Shown.cells(Next,
                               indentation(Next.Depth - 1, Options.Text.Width) +
                                   Way + name(Next.Site));
          },
          Run.Sites[Next.Site].isWait());
    stable_sort(Next.ShownChildren, [&](size_t Left, size_t Right) {
      return isBefore(All[Left], Run.Sites[All[Left].Site].Label, All[Right],
                      Run.Sites[All[Right].Site].Label, SortKey::TotalCpu);
    });
    append_range(Pending, reverse(Next.ShownChildren));
  }
  Rows.leaveOut(Count ? *Count - RowCount : Candidates.size());
  // A tree needs the room for its indented names.
  SmallVector<StringRef> Minor = {"cpu"};
  append_range(Minor, MinorOfPaths);
  show(std::move(Rows), NoCalls, "",
       Count ? ArrayRef(Minor) : ArrayRef<StringRef>());
}

PathId Views::endOfChain(PathId First, const std::vector<bool> &IsShown) const {
  constexpr double NearlyAll = 0.97;
  constexpr size_t FewestPassedOver = 3;
  const CallTree &Tree = Run.Tree;
  auto Weight = [&](PathId Id) {
    return weightOf(Tree[Id].Total, Run.total(), Options.Sort);
  };
  double LeastWeight = NearlyAll * Weight(First);
  PathId End = First;
  size_t PassedOver = 0;
  for (PathId Id = Tree[End].FirstChild; Id && LeastWeight > 0;) {
    if (!Options.Filter.empty() && PassesFilter[Tree[End].Site])
      break;
    if (!IsShown[Id] || Weight(Id) < LeastWeight) {
      Id = Tree[Id].NextSibling;
      continue;
    }
    End = std::exchange(Id, Tree[Id].FirstChild);
    ++PassedOver;
  }
  return PassedOver < FewestPassedOver ? First : End;
}

void Views::tree() {
  const CallTree &Tree = Run.Tree;
  std::vector<bool> IsShown = pathsThrough(Tree, PassesFilter);
  std::vector<size_t> Depths(Tree.size());
  size_t Count = 0;
  for (PathId Id = 1; Id < Tree.size(); ++Id) {
    Depths[Id] = Depths[Tree[Id].Parent] + 1;
    Count += IsShown[Id] && (!Options.Depth || Depths[Id] <= Options.Depth);
  }
  size_t Limit = Options.Limit.value_or(0);
  bool LacksRows = Limit && Count > Limit && !Options.Depth;
  auto ChildrenOf = [&](PathId Parent) {
    std::vector<Branch> Children;
    for (PathId Id = Tree[Parent].FirstChild; Id; Id = Tree[Id].NextSibling) {
      if (!IsShown[Id])
        continue;
      PathId End = LacksRows && Parent != Top ? endOfChain(Id, IsShown) : Id;
      Children.push_back({Tree[End], Tree[End].Site, {{End, End}}});
      if (End != Id)
        Children.back().FirstPassedOver = Tree[Id].Site;
    }
    std::reverse(Children.begin(), Children.end());
    return Children;
  };
  showBranches(
      ChildrenOf(Top),
      [&](Branch &Row) { return ChildrenOf(Row.Members.front().first); },
      figureColumns(CpuColumnsOfPaths, /*AreTotals=*/true), "path", Limit,
      Count);
}

void Views::inverted() {
  constexpr size_t DefaultRows = 100;
  const CallTree &Tree = Run.Tree;
  auto GroupBySite = [&](ArrayRef<std::pair<PathId, PathId>> Members) {
    MapVector<SiteId, Branch, DenseMap<SiteId, unsigned>,
              std::vector<std::pair<SiteId, Branch>>>
        Groups;
    for (auto [Source, Frame] : Members) {
      if (Frame == Top)
        continue;
      Branch &Group = Groups[Tree[Frame].Site];
      Group += {Tree[Source].Self, Tree[Source].Self, Tree[Source].IsUncounted};
      Group.Site = Tree[Frame].Site;
      Group.Members.emplace_back(Source, Frame);
    }
    std::vector<Branch> Branches;
    for (Branch &Group : make_second_range(Groups))
      Branches.push_back(std::move(Group));
    return Branches;
  };
  std::vector<std::pair<PathId, PathId>> Callees;
  for (PathId Id = 1; Id < Tree.size(); ++Id)
    if (PassesFilter[Tree[Id].Site] &&
        (Tree[Id].calls() || Tree[Id].Self[Metric::WallNs] ||
         Tree[Id].Self[Metric::Work]))
      Callees.emplace_back(Id, Id);
  Columns Shown(Run,
                {column::Calls, column::Self, column::SelfShare, column::Cpu,
                 column::CpuShare, column::OffCpu, column::Work});
  auto CallersOf = [&](Branch &Row) {
    for (PathId &Frame : make_second_range(Row.Members))
      Frame = Tree[Frame].Parent;
    return GroupBySite(Row.Members);
  };
  showBranches(GroupBySite(Callees), CallersOf, Shown,
               "function, then its callers",
               Options.Limit.value_or(DefaultRows), std::nullopt);
}

} // namespace cygnet
