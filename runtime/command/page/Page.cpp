//===- Page.cpp - The profile as one HTML page ----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "page/Page.h"
#include "diff/DiffReport.h"
#include "export/Export.h"
#include "lines/SourceText.h"
#include "notes/Caveats.h"
#include "notes/HeapSummary.h"
#include "page/PageTimeline.h"
#include "page/TreeColumns.h"
#include "report/ViewLists.h"
#include "selection/Quote.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace cygnet {

/// The page adds up the totals by itself.
static void writeOwnFigures(json::OStream &Out, size_t Paths,
                            const Twine &Prefix,
                            function_ref<const Figures &(PathId)> FiguresOf) {
  for (const MetricInfo &Info : MetricTable)
    if (!Info.SelfKey.empty())
      writeColumn(Out, (Prefix + Info.SelfKey).str(), Paths, [&](PathId Id) {
        return Id == Top
                   ? 0
                   : std::min<uint64_t>(FiguresOf(Id).Self[Info.Id], INT64_MAX);
      });
}

/// A cell is written as its text, or as an array of its form, value and text.
/// The page formats a count or a time itself, so the text of those is only
/// Cell::Mark. A path or a span has its Cell::Target as its value.
static void writeCell(json::OStream &Out, const Cell &Shown) {
  static constexpr StringLiteral Forms[] = {"",     "number", "count",
                                            "time", "site",   "number",
                                            "path", "span",   "number"};
  if (Shown.Kind == Cell::Form::Text)
    return Out.value(Shown.Text);
  bool IsSpeltByPage =
      Shown.Kind == Cell::Form::Count || Shown.Kind == Cell::Form::Time;
  Out.array([&] {
    Out.value(Forms[static_cast<size_t>(Shown.Kind)]);
    Out.value(Shown.Target.empty() ? json::Value(Shown.Value)
                                   : json::Array(Shown.Target));
    if (!IsSpeltByPage || !Shown.Mark.empty())
      Out.value(IsSpeltByPage ? Shown.Mark : StringRef(Shown.Text));
  });
}

static void writeTables(json::OStream &Out, ArrayRef<Block> Blocks) {
  Out.attributeArray("tables", [&] {
    for (const Block &Shown :
         make_filter_range(Blocks, std::mem_fn(&Block::Rows)))
      Out.object([&] {
        Out.attribute("title", Shown.Text);
        Out.attribute("left_out", Shown.Rows->leftOut());
        Out.attribute("minor",
                      json::Array(map_range(Shown.Rows->rows().front(),
                                            std::mem_fn(&Cell::IsMinor))));
        Out.attributeArray("rows", [&] {
          for (const Table::Row &Cells : Shown.Rows->rows())
            Out.array([&] {
              for (const Cell &Next : Cells)
                writeCell(Out, Next);
            });
        });
      });
  });
}

/// The page's tables are those of the text report.
static void writeViews(json::OStream &Out, const Profile &Run,
                       const Iterations &Per) {
  ReportOptions Options;
  Options.Per = Per;
  for (const auto &[Id, Title, Limit, Print] : pageSections(Run)) {
    Options.Limit = Limit;
    Views Source(Run, Options);
    Print(Source);
    if (none_of(Source.Blocks, std::mem_fn(&Block::Rows)))
      continue;
    std::string Remarks;
    for (const Block &Sentence : Source.Blocks)
      if (!Sentence.Rows)
        Remarks += Sentence.Text + '\n';
    Out.objectBegin();
    Out.attribute("id", Id);
    Out.attribute("title", Title);
    Out.attribute("remarks", StringRef(Remarks).trim());
    writeTables(Out, Source.Blocks);
    Out.objectEnd();
  }
}

/// A page gets sent around, so it has only files that are proven to be the
/// program's source.
static void writeSources(json::OStream &Out, const Profile &Run,
                         StringRef Wanted) {
  for (const Listing &Code :
       findListings(Run, sitesNamed(Run.Sites, Wanted, /*MayBePart=*/true)))
    Out.object([&] {
      Out.attribute("functions", json::Array(Code.Sites));
      Out.attribute("file", printable(Code.File));
      Out.attribute("problem", Code.Problem);
      Out.attributeArray("lines", [&] {
        for (const Listing::Line &Line : Code.Lines)
          Out.value(json::Array{Line.Number, Line.Time.Ns, Line.Time.Samples,
                                Line.Text});
      });
    });
}

/// Writes the messages of each square of ranks that has any, as its row, its
/// column, their count and their bytes.
static void writeHeatMap(json::OStream &Out, const Profile &Run) {
  constexpr uint64_t MostSquares = 250;
  uint64_t LastRank = Run.Ranks.size() - 1;
  for (const RankPair &Pair : Run.Messages)
    LastRank = std::max({LastRank, Pair.From, Pair.To});
  uint64_t RanksInSquare = LastRank / MostSquares + 1;
  std::map<std::pair<uint64_t, uint64_t>, MessageCount> Squares;
  for (const RankPair &Pair : Run.Messages)
    Squares[{Pair.From / RanksInSquare, Pair.To / RanksInSquare}] += Pair;
  Out.attribute("last_rank", LastRank);
  Out.attribute("ranks_in_square", RanksInSquare);
  Out.attributeArray("squares", [&] {
    for (const auto &[Place, Sum] : Squares)
      Out.value(json::Array{Place.first, Place.second, Sum.Count, Sum.Bytes});
  });
}

/// \p WriteMore adds to the object that has the page's own data.
static void fillTemplate(const Profile &Run, raw_ostream &OS,
                         function_ref<void(json::OStream &)> WriteMore) {
  StringRef Template =
#include "Page.inc"
      ;
  std::string Json;
  raw_string_ostream JsonStream(Json);
  json::OStream Out(JsonStream);
  Out.object([&] {
    Out.attributeBegin("profile");
    Out.rawValue(
        [&](raw_ostream &Raw) { writeJson(Run, Raw, /*WithPaths=*/false); });
    Out.attributeEnd();
    Out.attributeObject("paths", [&] {
      writeShape(Out, Run.Tree);
      writeOwnFigures(
          Out, Run.Tree.size(), "",
          [&](PathId Id) -> const Figures & { return Run.Tree[Id]; });
    });
    WriteMore(Out);
  });

  auto [Before, After] = Template.split("{{data}}");
  OS << Before;
  // With no `<` in it, no name can end the script element that holds the data.
  ListSeparator Escape("\\u003c");
  for (StringRef Part : split(Json, '<'))
    OS << Escape << Part;
  OS << After;
}

void writePage(const Profile &Run, const Iterations &Per,
               const std::optional<std::string> &Source, raw_ostream &OS) {
  fillTemplate(Run, OS, [&](json::OStream &Out) {
    Out.attributeArray("views", [&] { writeViews(Out, Run, Per); });
    Out.attribute("divisor", Per.Count);
    Out.attribute("counted_paths", Run.countedPaths());
    Out.attribute("peak", describePeak(Run));
    if (!Per.Name.empty())
      Out.attribute("iterations", describeIterations(Run, Per));
    if (!Run.Messages.empty())
      Out.attributeObject("messages", [&] { writeHeatMap(Out, Run); });
    if (!Run.Past.Timeline.empty())
      Out.attributeObject("timeline", [&] { writeTimeline(Out, Run); });
    if (Source)
      Out.attributeArray("sources", [&] { writeSources(Out, Run, *Source); });
    Out.attributeArray("notes", [&] {
      for (const Caveat &Noted : caveats(Run))
        if (!Noted.isOfMethod())
          Out.value(Noted.withAdvice());
    });
  });
}

void writeDiffPage(const Diff &Both, raw_ostream &OS) {
  const CallTree &Tree = Both.New.Tree;
  DiffReport Report = describeDiff(Both, {MostPageRows});
  fillTemplate(Both.New, OS, [&](json::OStream &Out) {
    Out.attribute("divisor", Both.divisor());
    Out.attributeObject("diff", [&] {
      Out.attribute("has_work", Both.has(Metric::Work));
      Out.attribute("has_heap", Both.has(Metric::PeakBytes));
      Out.attribute("heading", Report.Heading);
      Out.attribute("notes", Report.Notes);
      Out.attribute("method", Report.Method);
      Out.attribute("has_cpu_time", Both.hasCpuTime());
      writeTables(Out, Report.Tables);
      Out.attributeObject("paths", [&] {
        writeOwnFigures(
            Out, Tree.size(), "old_",
            [&](PathId Id) -> const Figures & { return Both.oldPath(Id); });
        for (auto [Key, Kind] : {std::pair("time_changed", Clock::Working),
                                 {"blocking_changed", Clock::Blocked}})
          writeColumn(Out, Key, Tree.size(), [&, Kind = Kind](PathId Id) {
            return Both.compare(Both.oldPath(Id).Total, Tree[Id].Total, Kind)
                .isBeyondNoise();
          });
      });
    });
  });
}

} // namespace cygnet
