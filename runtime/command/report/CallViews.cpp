//===- CallViews.cpp - Functions, paths, callers and roots ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "profile/Words.h"
#include "report/Views.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cygnet {

static constexpr StringLiteral NoCalls = "No calls were recorded.";

static Table::Row figureHeadings(StringRef Last) {
  return {"calls", "self", "self%", "total", "total%", Last.str()};
}

static Table::Row figureCells(const Figures &Of, const Profile &Run,
                              std::string Name) {
  uint64_t Whole = Run.totalTime().Ns;
  return {utostr(Of.Calls),
          showTime(Of.Self),
          showShare(Of.Self.Ns, Whole),
          showTime(Of.Total),
          showShare(Of.Total.Ns, Whole),
          std::move(Name)};
}

void Views::flat(size_t Limit, bool WithWaits) {
  Table Rows = table(figureHeadings("function"), Limit);
  for (SiteId Id : sortedSites()) {
    const Site &One = Run.Sites[Id];
    if (WithWaits || !One.isWait())
      Rows.add([&] { return figureCells(One, Run, name(Id)); }, One.isWait());
  }
  print(Rows, NoCalls);
}

static std::string showMean(uint64_t Sum, uint64_t Count) {
  return Sum % Count ? formatv("{0:f1}", double(Sum) / Count).str()
                     : utostr(Sum / Count);
}

void Views::perRank(size_t Limit) {
  if (Run.Ranks < 2)
    return;
  bool ByTotal = Options.Sort == SortKey::Total;
  std::string Kind = ByTotal ? "total" : "self";
  Table Rows =
      table({"calls_least", "calls_mean", "calls_most", Kind + "_least",
             Kind + "_mean", Kind + "_most", "function"},
            Limit);
  for (SiteId Id : sortedSites()) {
    const Site &One = Run.Sites[Id];
    Spread Range = ByTotal ? One.TotalPerRank : One.SelfPerRank;
    Time Sum = ByTotal ? One.Total : One.Self;
    auto Show = [&](uint64_t Ns) {
      double Share = Sum.Ns ? double(Ns) / Sum.Ns : 0;
      double Samples = std::min<double>(Sum.Samples * Share + 0.5, FewSamples);
      return showTime({Ns, static_cast<uint64_t>(Samples)});
    };
    auto Cells = [&]() -> Table::Row {
      return {utostr(One.CallsPerRank.Least),
              showMean(One.Calls, Run.Ranks),
              utostr(One.CallsPerRank.Most),
              Show(Range.Least),
              Show(Sum.Ns / Run.Ranks),
              Show(Range.Most),
              name(Id)};
    };
    Rows.add(Cells, One.isWait());
  }
  print(Rows, "",
        Run.Processes.back().Header.RankPlusOne ? "Per rank" : "Per process");
}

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
  std::vector<bool> Wanted = pathsThrough(Tree, Shown);
  std::vector<std::pair<PathId, size_t>> Pending;
  auto PushChildren = [&](PathId Parent, size_t Depth) {
    size_t First = Pending.size();
    for (PathId Id = Tree[Parent].FirstChild; Id; Id = Tree[Id].NextSibling)
      if (Wanted[Id])
        Pending.emplace_back(Id, Depth);
    std::stable_sort(Pending.begin() + First, Pending.end(),
                     [&](auto Later, auto Sooner) {
                       const Path &A = Tree[Sooner.first];
                       const Path &B = Tree[Later.first];
                       return isBefore(A, A.Site, B, B.Site, SortKey::Total);
                     });
  };

  Table Rows = table(figureHeadings("path"));
  for (PushChildren(Top, 0); !Pending.empty();) {
    PathId Id = Pending.back().first;
    size_t Depth = Pending.back().second;
    Pending.pop_back();
    auto Cells = [&] {
      return figureCells(Tree[Id], Run,
                         indentation(Depth) + name(Tree[Id].Site));
    };
    Rows.add(Cells, Run.siteOf(Id).isWait());
    if (Depth + 1 != Options.Depth)
      PushChildren(Id, Depth + 1);
  }
  print(Rows, NoCalls);
}

void Views::callers() {
  const CallTree &Tree = Run.Tree;
  std::vector<bool> Wanted = named(Options.Callers);
  // A caller stands for all paths that end in it, or is Top.
  struct Caller : Figures {
    PathId Example = Top;
  };
  std::vector<MapVector<int64_t, Caller>> ByCallee(Run.Sites.size());
  std::vector<uint32_t> Open(Run.Sites.size());
  Tree.walk(
      [&](PathId Id) {
        const Path &Node = Tree[Id];
        bool IsOutermost = Open[Node.Site]++ == 0;
        if (!Wanted[Node.Site])
          return;
        int64_t Key = Node.Parent ? int64_t{Tree[Node.Parent].Site} : -1;
        Caller &From = ByCallee[Node.Site][Key];
        From.Example = Node.Parent;
        From += {Node.Calls, Node.Self, IsOutermost ? Node.Total : Time()};
      },
      [&](PathId Id) { --Open[Tree[Id].Site]; });

  for (SiteId Callee : sortedSites()) {
    auto All = to_vector(make_second_range(ByCallee[Callee]));
    stable_sort(All, [&](const Caller &A, const Caller &B) {
      return isBefore(A, Tree[A.Example].Site, B, Tree[B.Example].Site,
                      SortKey::Total);
    });
    Table Rows = table(figureHeadings("caller"));
    for (const Caller &From : All)
      Rows.add([&] {
        return figureCells(From, Run,
                           From.Example ? name(Tree[From.Example].Site)
                                        : callPath(Top));
      });
    print(Rows, "", name(Callee) + ", by caller");
  }
}

void Views::roots(size_t Limit) {
  const CallTree &Tree = Run.Tree;
  auto Sorted = to_vector_of<PathId>(make_first_range(Tree.Roots));
  stable_sort(Sorted, [&](PathId A, PathId B) {
    return isBefore(Tree[A], Tree[A].Site, Tree[B], Tree[B].Site,
                    SortKey::Total);
  });
  Table Rows = table(
      {"entries", "collected", "scale", "total", "per_entry", "root"}, Limit);
  for (PathId Id : Sorted) {
    RootUse Use = Tree.Roots.at(Id);
    Time Total = Tree[Id].Total;
    bool IsKnown = Use.Collected && Use.Entries;
    if (Shown[Tree[Id].Site])
      Rows.add([&]() -> Table::Row {
        return {
            utostr(Use.Entries),
            utostr(Use.Collected),
            IsKnown
                ? formatv("x{0:f2}", double(Use.Entries) / Use.Collected).str()
                : "-",
            showTime(Total),
            IsKnown ? showTime({Total.Ns / Use.Entries, Total.Samples}) : "-",
            name(Tree[Id].Site)};
      });
  }
  print(Rows, "No context root was entered. Name roots with 'root:PATTERN' in "
              "a list.");
}

} // namespace cygnet
