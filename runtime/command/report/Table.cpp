//===- Table.cpp - Aligned columns of text --------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "report/Table.h"
#include <cmath>

using namespace llvm;

namespace cygnet {

Cell Cell::count(uint64_t Count) {
  return {Form::Count, std::to_string(Count), double(Count)};
}

Cell Cell::time(double Ns, StringRef Mark) {
  return {Form::Time, showNs(std::abs(Ns)), Ns, Mark};
}

Cell Cell::time(SampledTime Time) {
  return time(Time.Ns, Time.Samples < FewSamples ? "~" : "");
}

Cell Cell::share(double Part, double Whole) {
  return number(showShare(Part, Whole), Whole ? Part / Whole : 0);
}

void printLine(raw_ostream &OS, StringRef Text, raw_ostream::Colors Colour,
               bool IsBold) {
  OS.changeColor(Colour, IsBold) << Text;
  OS.resetColor() << '\n';
}

void printNote(raw_ostream &OS, StringRef Sentence) {
  printLine(OS, "Note: " + Sentence.str(), raw_ostream::YELLOW,
            /*IsBold=*/false);
}

void Table::add(function_ref<Row()> Make, bool IsDim) {
  if (Limit && Rows.size() > Limit) {
    ++LeftOut;
    return;
  }
  Rows.push_back(Make());
  Dim.push_back(IsDim);
}

void Table::divide(uint64_t Divisor) {
  if (Divisor == 1)
    return;
  for (Row &Cells : Rows)
    for (Cell &Figure : Cells) {
      auto *Show = Figure.Kind == Cell::Form::Time    ? showNs
                   : Figure.Kind == Cell::Form::Count ? showMean
                   : Figure.Kind == Cell::Form::Size  ? showBytes
                                                      : nullptr;
      if (!Figure.IsSum || !Show)
        continue;
      Figure.Value /= Divisor;
      Figure.Text = Figure.Mark.str() + Show(std::abs(Figure.Value));
    }
}

void Table::print(raw_ostream &OS) const {
  std::vector<size_t> Widths(Rows.front().size() - 1);
  for (const Row &Cells : Rows)
    for (size_t I = 0; I < Widths.size(); ++I)
      Widths[I] = std::max(Widths[I], Cells[I].Text.size());

  for (size_t Index = 0; Index < Rows.size(); ++Index) {
    const Row &Cells = Rows[Index];
    std::string Line;
    for (size_t I = 0; I < Widths.size(); ++I)
      Line += std::string(Widths[I] - Cells[I].Text.size(), ' ') +
              Cells[I].Text + "  ";
    Line += Cells.back().Text;
    if (Index == 0)
      printLine(OS, Line, raw_ostream::SAVEDCOLOR, /*IsBold=*/true);
    else if (Dim[Index])
      printLine(OS, Line, raw_ostream::CYAN, /*IsBold=*/false);
    else
      OS << Line << '\n';
  }
  if (LeftOut)
    OS << "... and " << LeftOut << " more (--limit=0 shows all)\n";
}

} // namespace cygnet
