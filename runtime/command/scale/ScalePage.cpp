//===- ScalePage.cpp - Plots of how functions grow ------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The page has no script.
//===----------------------------------------------------------------------===//

#include "scale/ScaleReport.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cygnet {

static constexpr char ScalePageStart[] = R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
:root { color-scheme: light dark; font: 14px/1.45 system-ui, sans-serif; }
body { margin: 16px 24px; overflow-wrap: anywhere; }
h1 { font-size: 20px; }
h2 { font-size: 16px; }
main { display: flex; flex-wrap: wrap; gap: 16px; }
figure { width: 300px; margin: 0; }
svg { fill: currentColor; font-size: 11px; }
.frame { fill: none; stroke: #888; }
.line { fill: none; stroke: #e06a1b; stroke-width: 2; }
div { overflow-x: auto; }
th, td { padding: 2px 10px; text-align: right; white-space: nowrap; }
th:last-child, td:last-child { text-align: left; }
</style>
)";

static void writeElement(raw_ostream &OS, StringRef Tag, StringRef Text) {
  OS << '<' << Tag << '>';
  printHTMLEscaped(Text, OS);
  OS << "</" << Tag << ">\n";
}

/// Returns the least value above 0 and the largest, in the chief measure.
static std::pair<double, double> rangeOf(const Grower &Row) {
  double Least = INFINITY, Most = 0;
  for (double Value : Row.by(Row.Chief).Values) {
    Least = Value > 0 ? std::min(Least, Value) : Least;
    Most = std::max(Most, Value);
  }
  return {Least, Most};
}

/// Both axes are logarithmic, and all plots have the same scales, so a slope is
/// an exponent. \p Rise is the logarithm of the factor that a plot can show.
static void writePlot(raw_ostream &OS, ArrayRef<SizedRun> Runs,
                      const Grower &Row, double Rise) {
  constexpr double Left = 40, Width = 220, Middle = 90, Height = 130;
  ArrayRef<double> Values = Row.by(Row.Chief).Values;
  auto [Least, Most] = rangeOf(Row);
  OS << "<figure><svg role='img' width='300' height='195'>"
        "<rect class='frame' x='1' y='1' width='298' height='174'/>\n";
  std::string Points;
  for (auto [Run, Value] : zip_equal(Runs, Values)) {
    double X = Left + Width * std::log(Run.Size / Runs.front().Size) /
                          std::log(Runs.back().Size / Runs.front().Size);
    auto Label = [&](double Y, const std::string &Text) {
      OS << formatv(
          "<text x='{0:f1}' y='{1:f1}' text-anchor='middle'>{2}</text>", X, Y,
          Text);
    };
    Label(190, showSize(Run.Size));
    if (Value <= 0)
      continue;
    double Y =
        Middle - Height * std::log(Value / std::sqrt(Least * Most)) / Rise;
    Points += formatv("{0:f1},{1:f1} ", X, Y);
    OS << formatv("<circle cx='{0:f1}' cy='{1:f1}' r='3'/>", X, Y);
    Label(Y - 8, Row.Chief == Measure::Time ? showNs(Value) : showMean(Value));
  }
  OS << "<polyline class='line' points='" << Points << "'/></svg>\n";
  writeElement(OS, "figcaption",
               formatv("{0}: {1}, with exponent {2}", Row.Short,
                       nameOf(Row.Chief), showExponent(Row.exponent()))
                   .str());
  OS << "</figure>\n";
}

void writeScalePage(const ScaleReport &Report, ArrayRef<SizedRun> Runs,
                    ArrayRef<Grower> Growers, raw_ostream &OS) {
  constexpr size_t MostPlots = 12;
  OS << ScalePageStart;
  writeElement(OS, "title", Report.Title);
  writeElement(OS, "h1", Report.Title);
  for (const std::string &Sentence :
       concat<const std::string>(Report.Findings, Report.Notes))
    writeElement(OS, "p", Sentence);
  Growers = Growers.take_front(MostPlots);
  double Rise = std::log(Runs.back().Size / Runs.front().Size);
  for (const Grower &Row : Growers) {
    auto [Least, Most] = rangeOf(Row);
    Rise = std::max(Rise, std::log(Most / Least));
  }
  OS << "<main>\n";
  for (const Grower &Row : Growers)
    writePlot(OS, Runs, Row, Rise);
  OS << "</main>\n";
  for (const Block &Shown : Report.Tables) {
    writeElement(OS, "h2", Shown.Text);
    OS << "<div><table>\n";
    for (auto [Index, Cells] : enumerate(Shown.Rows->rows())) {
      OS << "<tr>";
      for (const Cell &Next : Cells)
        writeElement(OS, Index ? "td" : "th", Next.Text);
    }
    OS << "</table></div>\n";
  }
  writeElement(OS, "p",
               Report.Method + " Both axes of a plot are logarithmic.");
}

} // namespace cygnet
