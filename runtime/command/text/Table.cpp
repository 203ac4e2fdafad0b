//===- Table.cpp - Aligned columns of text --------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "text/Table.h"
#include "llvm/ADT/STLExtras.h"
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

void Table::setMinor(ArrayRef<StringRef> Headings, bool IsMinor) {
  for (Cell &Heading : Rows.front())
    if (is_contained(Headings, Heading.Text))
      Heading.IsMinor = IsMinor;
}

void Table::shrink(size_t KeptRows) {
  if (KeptRows + 1 < Rows.size())
    Rows.erase(Rows.begin() + KeptRows + 1, Rows.end());
  LeftOut = 0;
}

} // namespace cygnet
