//===- Views.cpp - Naming, ordering and filtering for all views -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "report/Views.h"
#include "text/ShortNames.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cygnet {

/// Returns the figures that order rows, with the most important first.
static std::array<uint64_t, 4> sortFigures(const Figures &Row, SortKey Key) {
  uint64_t SelfNs = Row.Self[Metric::WallNs];
  uint64_t TotalNs = Row.Total[Metric::WallNs];
  switch (Key) {
  case SortKey::Cpu:
    return {Row.Self.cpu().Ns, SelfNs, TotalNs, Row.calls()};
  case SortKey::TotalCpu:
    return {Row.Total.cpu().Ns, TotalNs, Row.calls()};
  case SortKey::OffCpu:
    return {Row.Self.offCpu().Ns, TotalNs, Row.calls()};
  case SortKey::Self:
    return {SelfNs, TotalNs, Row.calls()};
  case SortKey::Total:
    return {TotalNs, Row.calls()};
  case SortKey::Calls:
    return {Row.calls(), TotalNs};
  case SortKey::Work:
    return {Row.Self[Metric::Work], Row.Total[Metric::Work]};
  case SortKey::Bytes:
    return {Row.Self.usedBytes(), Row.Total[Metric::Bytes]};
  case SortKey::Peak:
  case SortKey::Live:
    // Only allocators hold memory themselves.
    return {Row.Total[Key == SortKey::Peak ? Metric::PeakBytes
                                           : Metric::LiveBytes]};
  case SortKey::Name:
    break;
  }
  return {};
}

bool Views::isBefore(const Figures &Left, StringRef LeftName,
                     const Figures &Right, StringRef RightName,
                     SortKey Default) const {
  SortKey Key = Options.Sort.value_or(Default);
  // Work is the best guide to a run without time.
  if (!Options.Sort && Key == SortKey::Cpu && Run.has(Metric::Work) &&
      !Run.total()[Metric::WallNs])
    Key = SortKey::Work;
  if (!Run.has(Metric::CpuNs) &&
      (Key == SortKey::Cpu || Key == SortKey::TotalCpu))
    Key = Key == SortKey::Cpu ? SortKey::Self : SortKey::Total;
  auto LeftFigures = sortFigures(Left, Key);
  auto RightFigures = sortFigures(Right, Key);
  return LeftFigures != RightFigures ? LeftFigures > RightFigures
                                     : LeftName < RightName;
}

bool Views::isBefore(const Path &Left, const Path &Right) const {
  return isBefore(Left, Run.Sites[Left.Site].Label, Right,
                  Run.Sites[Right.Site].Label, SortKey::TotalCpu);
}

std::vector<SiteId> Views::sortedSites(SortKey Default) const {
  std::vector<SiteId> Ids;
  for (SiteId Id = 0; Id < Run.Sites.size(); ++Id)
    if (Run.Sites[Id].IsInTree && PassesFilter[Id])
      Ids.push_back(Id);
  stable_sort(Ids, [&](SiteId LeftId, SiteId RightId) {
    const Site &Left = Run.Sites[LeftId], &Right = Run.Sites[RightId];
    return isBefore(Left, Left.Label, Right, Right.Label, Default);
  });
  return Ids;
}

Columns Views::figureColumns(ArrayRef<Column> CpuColumns,
                             bool AreTotals) const {
  Columns Shown(Run, {column::Calls, column::Self, column::SelfShare,
                      column::Total, column::TotalShare});
  Shown.add(CpuColumns);
  Shown.add({column::Work, AreTotals ? column::TotalWork : column::WorkShare});
  if (Run.isOversubscribed())
    Shown.add(AreTotals ? column::TotalReady : column::Ready);
  if (hasIdleBlame())
    Shown.add(AreTotals ? column::TotalIdleBlame : column::IdleBlame);
  if (Run.total()[Metric::Bytes])
    Shown.add(column::Bytes);
  if (Options.Sort == SortKey::Peak || Options.Sort == SortKey::Live)
    Shown.add({column::TotalPeak, column::TotalLive});
  return Shown;
}

bool Views::hasIdleBlame() const {
  return Run.total()[Metric::IdleBlameNs] > Run.total()[Metric::WallNs] / 100;
}

std::string Views::shorten(StringRef Label) const {
  return Options.Text.FullNames ? Label.str() : shortLabel(Label);
}

std::string Views::callPath(const CallTree &Tree, PathId Id) const {
  if (Id == Top)
    return "[top of a thread]";
  return join(
      map_range(Tree.stack(Id), [&](SiteId Frame) { return name(Frame); }),
      " > ");
}

/// Returns the headings of the columns that \p Key orders by.
static SmallVector<StringRef> columnsOf(SortKey Key) {
  switch (Key) {
  case SortKey::Cpu:
  case SortKey::TotalCpu:
    return {"cpu"};
  case SortKey::OffCpu:
    return {"off_cpu", "total_off_cpu"};
  case SortKey::Self:
    return {"self"};
  case SortKey::Total:
    return {"total"};
  case SortKey::Calls:
    return {"calls"};
  case SortKey::Work:
    return {"work"};
  case SortKey::Bytes:
    return {"bytes", "allocated"};
  case SortKey::Peak:
  case SortKey::Live:
    return {"total_peak"};
  case SortKey::Name:
    break;
  }
  return {};
}

void Views::show(Table Rows, StringRef IfEmpty, StringRef Title,
                 ArrayRef<StringRef> Minor) {
  Rows.divide(Options.Per.Count);
  Rows.setMinor(Minor);
  if (Options.Sort)
    Rows.setMinor(columnsOf(*Options.Sort), /*IsMinor=*/false);
  if (!Rows.empty())
    Blocks.push_back({Title.str(), std::move(Rows)});
  else if (!IfEmpty.empty() && Options.Filter.empty())
    say(IfEmpty, /*IsRemark=*/false);
}

void Views::noteUnmatchedFilter() {
  if (!Options.Filter.empty() && none_of(Blocks, std::mem_fn(&Block::Rows)))
    say("Nothing matches the filter.", /*IsRemark=*/false);
}

} // namespace cygnet
