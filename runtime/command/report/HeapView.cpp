//===- HeapView.cpp - Who allocates, and who holds the memory -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "notes/HeapSummary.h"
#include "report/Views.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cygnet {

/// Whether a site only allocates for its caller, as `std::vector` does.
static bool allocatesForCaller(const Site &Named) {
  if (Named.is(WorksForCaller))
    return true;
  if (Named.Kind != SiteKind::Function)
    return false;
  return StringRef(Named.File).contains("/include/c++/") ||
         any_of(ArrayRef<StringRef>{"std::", "__gnu_cxx::", "operator new"},
                [&](StringRef Start) {
                  return StringRef(Named.Label).starts_with(Start);
                });
}

/// Returns the heap's figures by the user's innermost functions, callee first.
/// Paths that agree in \p Depth of those share a row.
static std::map<std::vector<SiteId>, Figures> groupByHolder(const Profile &Run,
                                                            size_t Depth) {
  std::vector<bool> IsPassedOver;
  append_range(IsPassedOver, map_range(Run.Sites, allocatesForCaller));
  // Each path's holder is the innermost of its functions that is not passed
  // over.
  std::vector<PathId> Holder(Run.Tree.size());
  std::map<std::vector<SiteId>, Figures> Groups;
  for (PathId Id = Top + 1; Id < Run.Tree.size(); ++Id) {
    const Path &Node = Run.Tree[Id];
    Holder[Id] = IsPassedOver[Node.Site] ? Holder[Node.Parent] : Id;
    if (!Node.Self[Metric::Allocations] && !Node.Self[Metric::PeakBytes] &&
        !Node.Self[Metric::LiveBytes] && !Node.Self[Metric::MostMappedBytes])
      continue;
    std::vector<SiteId> Stack;
    for (PathId Frame = Holder[Id] ? Holder[Id] : Id;
         Frame && Stack.size() < Depth; Frame = Holder[Run.Tree[Frame].Parent])
      Stack.push_back(Run.Tree[Frame].Site);
    Groups[Stack].Self += Node.Self;
  }
  return Groups;
}

void Views::heap(size_t Limit) {
  constexpr size_t UsualDepth = 4;
  auto Groups = groupByHolder(Run, Options.Depth ? Options.Depth : UsualDepth);
  auto PrintBy = [&](const Column &Key, const Twine &Title,
                     ArrayRef<Column> Others) {
    if (!Run.has(Key.Id))
      return;
    auto Sorted = to_vector<0>(make_pointer_range(Groups));
    erase_if(Sorted, [&](const auto *Row) {
      return !Row->second.Self[Key.Id] ||
             none_of(Row->first, [&](SiteId Id) { return PassesFilter[Id]; });
    });
    stable_sort(Sorted, [&](const auto *Left, const auto *Right) {
      return Left->second.Self[Key.Id] > Right->second.Self[Key.Id];
    });
    Columns Shown(Run, {Key, Key.as("share", Column::Form::Share)});
    Shown.add(Others);
    Table Rows = table(Shown.headings("path"), Limit);
    for (const auto *Row : Sorted)
      Rows.add([&] {
        const auto &[Stack, Held] = *Row;
        std::string Names =
            join(map_range(Stack, [&](SiteId Id) { return name(Id); }), " < ");
        return Shown.cells(Held, {Cell::Form::Site, Names, double(Stack[0])});
      });
    show(std::move(Rows), "", Title.str());
  };

  say(join(describeHeap(Run), " "), /*IsRemark=*/false);
  if (!Options.Per.Name.empty())
    say("Those totals, and the memory held, are of the whole run.");
  if (!Run.isSinceSave())
    PrintBy(column::Peak, "Held at the peak",
            {column::Allocations, column::Allocated});
  PrintBy(column::Live,
          Run.isSinceSave() ? "Gained since the earlier save"
          : showsLeaks(Run) ? "Never freed"
                            : "Held at the save",
          column::LiveBlocks);
  if (Options.Sort == SortKey::Bytes)
    PrintBy(column::Allocated, "Allocated most", column::Allocations);
  else
    PrintBy(column::Allocations, "Allocated most often", column::Allocated);
  PrintBy(column::MostMapped, "Anonymous mappings, which are not in the heap",
          column::Mapped);
}

} // namespace cygnet
