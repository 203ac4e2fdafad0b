//===- DiffCells.cpp - Changes as people read them ------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "diff/DiffCells.h"
#include "text/ShortNames.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cygnet {

Cell gainCell(uint64_t Old, uint64_t New) {
  return {Cell::Form::Count, utostr(AbsoluteDifference(Old, New)),
          double(New) - double(Old),
          New == Old  ? ""
          : New > Old ? "+"
                      : "-"};
}

Cell growthCell(uint64_t Old, uint64_t New) {
  if (Old == New)
    return Cell::none();
  if (!Old || !New)
    return New ? Cell::number("new", 0x1p64) : Cell::number("gone", -1);
  return {Cell::Form::Number, showShare(AbsoluteDifference(Old, New), Old),
          double(New) / Old - 1, New < Old ? "-" : "+"};
}

std::string showChange(const Diff &Both, Amounts Figure, bool IsSum) {
  auto Show = [&](uint64_t Count) {
    return Both.divisor() == 1 || !IsSum
               ? utostr(Count)
               : showMean(double(Count) / Both.divisor());
  };
  auto [Old, New] = Figure;
  if (Old == New)
    return Show(New) + " in both runs";
  return formatv("{0} to {1} ({2}{3}, {4})", Show(Old), Show(New),
                 New > Old ? "+" : "-", Show(AbsoluteDifference(Old, New)),
                 growthCell(Old, New).Text);
}

std::string showName(const Diff &Both, SiteId Id, bool IsFull) {
  return IsFull ? Both.New.Sites[Id].Label : Both.New.Sites[Id].Short;
}

std::string showPath(const Diff &Both, PathId Id, bool IsFull) {
  constexpr size_t MostBytes = 200;
  std::vector<std::string> Names;
  for (SiteId Frame : Both.New.Tree.stack(Id))
    Names.push_back(showName(Both, Frame, IsFull));
  return shortPath(join(Names, " > "), IsFull ? SIZE_MAX : MostBytes);
}

} // namespace cygnet
