//===- Lambdas.cpp - Matching functions that are known by a number --------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "diff/Lambdas.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include <cmath>

using namespace llvm;

namespace cygnet {

namespace {
struct NumberedSite {
  /// The digits that were taken out of its name, each run with a comma.
  std::string Numbers;
  SiteId Id;
  /// The site's calls with those of its callees, which tell apart a template's
  /// instances for several lambdas.
  uint64_t Calls;
};
} // namespace

/// Returns \p Name without the numbers of its lambdas and unnamed types, which
/// it appends to \p Numbers. A demangler writes `$_1`, `'lambda0'` or
/// `'unnamed0'`, but the first `'lambda'` and `'unnamed'` have no number.
static std::string withoutNumbers(StringRef Name, std::string &Numbers) {
  static constexpr StringRef Marks[] = {"$_", "'lambda", "'unnamed"};
  std::string Plain;
  while (!Name.empty()) {
    Plain += Name.front();
    Name = Name.drop_front();
    if (none_of(Marks, [&](StringRef Mark) {
          return StringRef(Plain).ends_with(Mark);
        }))
      continue;
    StringRef Digits = Name.take_while(isDigit);
    Numbers += Digits.str() + ",";
    Name = Name.drop_front(Digits.size());
  }
  return Plain;
}

/// This is the alignment of Needleman and Wunsch. Leaving out one site of each
/// run costs as much as pairing two whose calls differ by a factor of 400.
static void align(ArrayRef<NumberedSite> Old, ArrayRef<NumberedSite> New,
                  LambdaMatches &Found) {
  constexpr double GapCost = 3, RenumberingCost = 0.1;
  // Least[From][To] is the least cost of aligning the old sites from From on
  // with the new sites from To on.
  std::vector Least(Old.size() + 1, std::vector<double>(New.size() + 1));
  auto IfPaired = [&](size_t From, size_t To) {
    return Least[From + 1][To + 1] +
           std::abs(std::log1p(Old[From].Calls) - std::log1p(New[To].Calls)) +
           (Old[From].Numbers == New[To].Numbers ? 0 : RenumberingCost);
  };
  for (size_t From = Old.size() + 1; From--;)
    for (size_t To = New.size() + 1; To--;)
      Least[From][To] =
          From == Old.size() || To == New.size()
              ? GapCost * (Old.size() - From + New.size() - To)
              : std::min({IfPaired(From, To), GapCost + Least[From + 1][To],
                          GapCost + Least[From][To + 1]});

  for (size_t From = 0, To = 0; To < New.size();) {
    bool HasOld = From < Old.size();
    if (HasOld && Least[From][To] == IfPaired(From, To))
      Found.Pairs.emplace_back(Old[From++].Id, New[To++].Id);
    else if (HasOld && Least[From][To] == GapCost + Least[From + 1][To])
      ++From;
    else
      Found.Added.push_back(New[To++].Id);
  }
}

LambdaMatches matchRenumberedLambdas(ArrayRef<Site> Old, ArrayRef<Site> New) {
  StringMap<std::array<std::vector<NumberedSite>, 2>> Alike;
  for (auto [Side, Sites] : {std::pair(0, Old), {1, New}})
    for (auto [Id, Named] : enumerate(Sites)) {
      if (!Named.IsInTree || Named.Kind != SiteKind::Function ||
          StringRef(Named.Label).find_first_of("$'") == StringRef::npos)
        continue;
      NumberedSite Numbered{"", static_cast<SiteId>(Id),
                            Named.Total[Metric::Calls]};
      std::string Name = withoutNumbers(Named.Label, Numbered.Numbers);
      Alike[Name][Side].push_back(std::move(Numbered));
    }

  // The work grows with the product of a group's sizes.
  constexpr size_t MostAlike = 1000;
  LambdaMatches Found;
  for (auto &Group : Alike) {
    auto &[Before, After] = Group.second;
    for (std::vector<NumberedSite> &Sites : Group.second)
      stable_sort(
          Sites, [](const NumberedSite &Left, const NumberedSite &Right) {
            return StringRef(Left.Numbers).compare_numeric(Right.Numbers) < 0;
          });
    auto HaveSameNumbers = [](const NumberedSite &Left,
                              const NumberedSite &Right) {
      return Left.Numbers == Right.Numbers;
    };
    if (!Before.empty() && std::max(Before.size(), After.size()) <= MostAlike &&
        !std::equal(Before.begin(), Before.end(), After.begin(), After.end(),
                    HaveSameNumbers))
      align(Before, After, Found);
  }
  return Found;
}

} // namespace cygnet
