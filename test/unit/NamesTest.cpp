//===- NamesTest.cpp - Every name can be written --------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "selection/Names.h"
#include "Random.h"
#include "selection/Selection.h"
#include <gtest/gtest.h>

using namespace cygnet;

TEST(Names, ADemangledSignatureSelectsExactlyItsFunction) {
  Random Choose(7);
  auto RandomSymbol = [&] {
    return "_ZN" + Choose.oneOf({"", "K"}) +
           Choose.text({"4mesh", "3BoxIiE", "3BoxIPKcE", "12_GLOBAL__N_1"}, 2) +
           Choose.oneOf({"3get", "3getB3tag", "eq", "aS", "ix", "cl", "ml",
                         "mL", "lt", "ls", "lS", "ss", "na", "cvb", "oo",
                         "cm"}) +
           "E" + Choose.text({"i", "Pi", "PKc", "RA3_i", "PFviE", "m"}, 2);
  };
  for (int Round = 0; Round < 2000; ++Round) {
    std::string Symbol = RandomSymbol();
    std::string Written = qualifiedName(Symbol) + parameterList(Symbol);
    ASSERT_NE(Written, Symbol);
    std::string List = "function:" + Written + "=skip";
    auto Lists = llvm::cantFail(Selection::create(
        {}, {llvm::cantFail(TextFile::fromBytes("l", List))}, {}));
    ASSERT_FALSE(Lists->decide({{Symbol}}, Section::Hooks).isAllowed()) << List;
    ASSERT_FALSE(Lists->decide({{Symbol + ".internalized"}}, Section::Hooks)
                     .isAllowed());
    ASSERT_TRUE(Lists->decide({{Symbol + "d"}}, Section::Hooks).isAllowed())
        << List;
    ASSERT_TRUE(Lists->takeWarnings().empty()) << List;
  }
}
