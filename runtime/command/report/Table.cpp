//===- Table.cpp - Aligned columns of text --------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "report/Table.h"

using namespace llvm;

namespace cygnet {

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

void Table::print(raw_ostream &OS) const {
  std::vector<size_t> Widths(Rows.front().size() - 1);
  for (const Row &Cells : Rows)
    for (size_t I = 0; I < Widths.size(); ++I)
      Widths[I] = std::max(Widths[I], Cells[I].size());

  for (size_t Index = 0; Index < Rows.size(); ++Index) {
    const Row &Cells = Rows[Index];
    std::string Line;
    for (size_t I = 0; I < Widths.size(); ++I)
      Line += std::string(Widths[I] - Cells[I].size(), ' ') + Cells[I] + "  ";
    Line += Cells.back();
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
