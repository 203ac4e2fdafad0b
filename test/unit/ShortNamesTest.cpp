//===- ShortNamesTest.cpp - Shortened names fit, and stay distinct --------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "text/ShortNames.h"
#include "Random.h"
#include "llvm/Support/JSON.h"
#include <gtest/gtest.h>
#include <set>

using namespace cygnet;
using namespace llvm;

static std::string randomType(::Random &Choose, unsigned Depth) {
  std::string Type = Choose.oneOf(
      {"int", "mesh::Größe", "std::vector", "a::rather::long_name_of_a_type"});
  if (!Depth || Choose.below(3) == 0)
    return Type;
  Type += "<" + randomType(Choose, Depth - 1);
  while (Choose.below(2))
    Type += ", " + randomType(Choose, Depth - 1);
  return Type + ">";
}

TEST(ShortLabels, FitAndStayDistinct) {
  for (unsigned Seed = 1; Seed <= 300; ++Seed) {
    ::Random Choose(Seed);
    std::string Shared = randomType(Choose, 3);
    std::set<std::string> Distinct;
    for (int I = 0; I < 20; ++I)
      Distinct.insert("Table<" + Shared + ", " + randomType(Choose, 2) + ">::" +
                      Choose.oneOf({"find", "operator<<", "operator()"}) + "(" +
                      randomType(Choose, 1) + ")");
    std::vector<StringRef> Labels(Distinct.begin(), Distinct.end());
    size_t Width = 24 + Choose.below(80);
    std::vector<std::string> Short = shortLabels(Labels, Width);
    EXPECT_EQ(std::set(Short.begin(), Short.end()).size(), Labels.size())
        << Seed;
    for (auto [Name, Label] : zip_equal(Short, Labels)) {
      EXPECT_LE(Name.size(), Width) << Name;
      EXPECT_TRUE(json::isUTF8(Name)) << Name;
      EXPECT_TRUE(Name == Label || isShortFor(Name, Label))
          << Name << " for " << Label.str();
    }
  }
}

TEST(ShortLabels, KeepTheFunctionAndItsClass) {
  EXPECT_EQ(shortLabels({"db::detail::Adaptor<std::map<int, long>, 1>::process",
                         "db::detail::Adaptor<std::map<int, long>, 2>::process",
                         "apply_to_every_element_of_a_range<main::$_0>",
                         "apply_to_every_element_of_a_range<main::$_1>"},
                        30),
            (std::vector<std::string>{"...::Adaptor<..., 1>::process",
                                      "...::Adaptor<..., 2>::process",
                                      "apply_to_every_elem...<...$_0>",
                                      "apply_to_every_elem...<...$_1>"}));
}

TEST(ShortLabels, TakeAnyText) {
  for (unsigned Seed = 1; Seed <= 2000; ++Seed) {
    ::Random Choose(Seed);
    std::string Label = Choose.text(
        {"<", ">", "(", ")", ", ", "::", "é", "operator", "name", "..."}, 60);
    std::string Short = shortLabel(Label, 24);
    EXPECT_LE(Short.size(), 24u) << Label;
    EXPECT_TRUE(json::isUTF8(Short)) << Label;
  }
}
