//===- LineView.cpp - CPU time by source line -----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "lines/SourceLines.h"
#include "report/Views.h"

using namespace llvm;

namespace cygnet {

void Views::lines() {
  constexpr size_t DefaultRows = 30;
  SourceLines Found = findSourceLines(Run);
  if (!Found.Problems.empty())
    OS << '\n';
  for (const std::string &Problem : Found.Problems)
    printNote(OS, Problem);
  if (Options.Sort == SortKey::Name)
    stable_sort(Found.Lines, [](const LineTime &Left, const LineTime &Right) {
      return StringRef(Left.Place).compare_numeric(Right.Place) < 0;
    });

  Columns Shown(Run, {column::Cpu, column::CpuShare, column::CpuError});
  Table Rows = table(Shown.headings("line"), DefaultRows);
  NameFilter Filter(Options.Filter);
  uint64_t LinesNs = 0;
  for (const LineTime &Line : Found.Lines) {
    addTo(LinesNs, Line.Time.cpu().Ns);
    if (!Filter.matches(Line.Place) && !Filter.matches(Line.Function) &&
        none_of(Line.Sites, [&](SiteId Id) { return PassesFilter[Id]; }))
      continue;
    auto MakeCells = [&] {
      std::string Name = shorten(Line.Function);
      if (!Line.Place.empty())
        Name.insert(0, Line.Place + "  ");
      if (!Line.InlinedInto.empty())
        Name += ", inlined into " + shorten(Line.InlinedInto);
      return Shown.cells({Line.Time, Line.Time}, Name);
    };
    Rows.add(MakeCells, Line.IsWait);
  }
  bool HasRows = !Rows.empty();
  print(std::move(Rows),
        "No thread took a sample of itself, so no time has a line.");
  uint64_t OtherNs = lessOrZero(Run.total().cpu().Ns, LinesNs);
  if (HasRows && OtherNs > Run.total().cpu().Ns / 100)
    OS << showNs(OtherNs) << " of CPU time has no sampled address.\n";
}

} // namespace cygnet
