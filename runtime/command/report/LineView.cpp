//===- LineView.cpp - CPU time by source line -----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "lines/SourceLines.h"
#include "lines/SourceText.h"
#include "report/Views.h"
#include "selection/Quote.h"
#include "text/ShortNames.h"

using namespace llvm;

namespace cygnet {

void Views::lines() {
  constexpr size_t DefaultRows = 30;
  SourceLines Found = findSourceLines(Run);
  for (const std::string &Problem : Found.Problems)
    note(Problem);
  if (Options.Sort == SortKey::Name)
    stable_sort(Found.Lines, [](const LineTime &Left, const LineTime &Right) {
      return StringRef(Left.Place).compare_numeric(Right.Place) < 0;
    });

  Columns Shown(Run, {column::Cpu, column::CpuShare, column::CpuError});
  Table Rows = table(Shown.headings("line"), DefaultRows);
  // The functions are shortened together, so that they stay distinct.
  std::vector<StringRef> Labels;
  Labels.reserve(Found.Lines.size());
  for (const LineTime &Line : Found.Lines)
    Labels.push_back(Line.Function);
  std::vector<std::string> Names =
      shortLabels(Labels, Options.Text.FullNames ? SIZE_MAX : UsualNameBytes);
  NameFilter Filter(Options.Filter);
  uint64_t LinesNs = 0;
  for (size_t Index = 0; Index < Names.size(); ++Index) {
    const LineTime &Line = Found.Lines[Index];
    addTo(LinesNs, Line.Time.cpu().Ns);
    if (!Filter.matches(Line.Place) &&
        !Filter.matches(Line.Function, Names[Index]) &&
        none_of(Line.Sites, [&](SiteId Id) { return PassesFilter[Id]; }))
      continue;
    auto MakeCells = [&] {
      std::string Name = Names[Index];
      if (!Line.Place.empty())
        Name.insert(0, Line.Place + "  ");
      if (!Line.InlinedInto.empty())
        Name += ", inlined into " + shorten(Line.InlinedInto);
      return Shown.cells({Line.Time, Line.Time}, Name);
    };
    Rows.add(MakeCells, Line.IsWait);
  }
  bool HasRows = !Rows.empty();
  show(std::move(Rows),
       "No thread took a sample of itself, so no time has a line.");
  uint64_t OtherNs = lessOrZero(Run.total().cpu().Ns, LinesNs);
  if (HasRows && OtherNs > Run.total().cpu().Ns / 100)
    say(showNs(OtherNs) + " of CPU time has no sampled address.");
}

void Views::source() {
  constexpr size_t UsualFunctions = 5;
  std::vector<bool> IsWanted =
      sitesNamed(Run.Sites, *Options.Source, /*MayBePart=*/true);
  std::vector<Listing> Found = findListings(Run, IsWanted);
  if (Found.empty())
    say("No sample with a source line fell in " + quote(*Options.Source) +
            ". That needs a function with some milliseconds of CPU time of its "
            "own, in a build with -g.",
        /*IsRemark=*/false);
  size_t Limit = Options.Limit.value_or(UsualFunctions);
  for (const Listing &Code :
       ArrayRef(Found).take_front(Limit ? Limit : SIZE_MAX)) {
    Table Rows({"cpu", "cpu%", "line", "source"}, /*Limit=*/0);
    for (const Listing::Line &Line : Code.Lines)
      Rows.add([&]() -> Table::Row {
        bool HasTime = Line.Time.Ns;
        return {HasTime ? Cell::time(Line.Time) : Cell::none(),
                HasTime ? Cell::share(Line.Time.Ns, Run.total().cpu().Ns)
                        : Cell::none(),
                Cell::id(Line.Number),
                {Cell::Form::Source, Line.Text, 0}};
      });
    if (!Code.Problem.empty())
      note(Code.Problem);
    show(std::move(Rows), "",
         name(Code.Sites.front()) + ", in " + printable(Code.File));
  }
  if (Limit && Found.size() > Limit)
    say("... and " + counted(Found.size() - Limit, "more function") +
        " (--limit=0 shows all)");
}

} // namespace cygnet
