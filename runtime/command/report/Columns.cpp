//===- Columns.cpp - The figures that a table can show --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "report/Columns.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cygnet {

static Cell cellOf(const Column &Shown, const Metrics &Part,
                   const Metrics &Whole) {
  using Form = Column::Form;
  auto TimeOf = [&](const Metrics &Values) {
    return Shown.TimeOf ? Shown.TimeOf(Values)
                        : SampledTime{Values[Shown.Id], FewSamples};
  };
  switch (Shown.Shown) {
  case Form::CountOrNone:
    return Part[Shown.Id] ? Cell::count(Part[Shown.Id]) : Cell::none();
  case Form::UsedBytes:
    return Part.usedBytes() ? Cell::count(Part.usedBytes()) : Cell::none();
  case Form::Count:
    return Cell::count(Part[Shown.Id]);
  case Form::Size:
    return Cell::size(Part[Shown.Id]);
  case Form::Time: {
    SampledTime Time = TimeOf(Part);
    // A total does not change with how the time beneath it divides.
    if (Shown.Part == &Figures::Self &&
        boundOfVariance(Time.SplitVariance) > Time.Ns / 5.0)
      Time.Samples = 0;
    return Cell::time(Time);
  }
  case Form::Share:
    return Cell::share(TimeOf(Part).Ns, TimeOf(Whole).Ns);
  case Form::Error: {
    std::optional<double> Points = shareError(TimeOf(Part), TimeOf(Whole));
    return Points ? Cell(Cell::Form::Number, formatv("{0:f1}", *Points),
                         *Points, "+-")
                  : Cell::none();
  }
  }
  llvm_unreachable("unknown form of column");
}

void Columns::add(ArrayRef<Column> Wanted) {
  copy_if(Wanted, std::back_inserter(Shown),
          [&](const Column &Added) { return Run->has(Added.Id); });
}

Table::Row Columns::headings(StringRef Name, Table::Row First) const {
  for (const Column &Next : Shown)
    First.emplace_back(Next.Heading.str());
  First.emplace_back(Name.str());
  return First;
}

Table::Row Columns::cells(const Figures &Part, Cell Name,
                          Table::Row First) const {
  for (const Column &Next : Shown) {
    First.push_back(Part.IsUncounted && Next.Id == Metric::Calls
                        ? Cell::none()
                        : cellOf(Next, Part.*Next.Part, Run->total()));
    First.back().IsSum &= infoOf(Next.Id).Scale != Scaling::Never;
  }
  First.push_back(std::move(Name));
  return First;
}

} // namespace cygnet
