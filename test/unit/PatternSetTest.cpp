//===- PatternSetTest.cpp - The index finds what a scan would -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "selection/PatternSet.h"
#include "Random.h"
#include "llvm/ADT/StringExtras.h"
#include <fnmatch.h>
#include <gtest/gtest.h>
#include <set>

using namespace cygnet;

static void expectSameAsScan(
    Syntax Kind, const std::vector<std::string> &Parts,
    llvm::function_ref<bool(const std::string &, const std::string &)>
        Matches) {
  Random Choose(1);
  PatternSet Set;
  std::vector<std::string> Patterns;
  for (unsigned Id = 0; Id < 150; ++Id) {
    Patterns.push_back(Choose.text(Parts, 5));
    ASSERT_FALSE(llvm::errorToBool(Set.add(Patterns.back(), Kind, Id)));
  }
  size_t Hits = 0;
  for (int Round = 0; Round < 200; ++Round) {
    std::string Name = Choose.text({"a", "b", "c", ".", "abcabcab"}, 4);
    std::set<unsigned> MatchedIds, ExpectedIds;
    Set.match(Name, [&](unsigned Id, bool) { MatchedIds.insert(Id); });
    for (unsigned Id = 0; Id < Patterns.size(); ++Id)
      if (Matches(Patterns[Id], Name))
        ExpectedIds.insert(Id);
    ASSERT_EQ(MatchedIds, ExpectedIds) << Name;
    Hits += MatchedIds.size();
  }
  EXPECT_GT(Hits, 200U);
}

TEST(PatternSet, GlobsMatchAsInLLVM) {
  expectSameAsScan(
      Syntax::Glob,
      {"a", "b", "abcabcab", "*", "*", "?", "[ab]", "[!a]", "{a,bc}", "\\."},
      [](const std::string &Pattern, const std::string &Name) {
        return llvm::cantFail(llvm::GlobPattern::create(Pattern, 1024))
            .match(Name);
      });
}

TEST(PatternSet, RegexesMatchAsInClang) {
  expectSameAsScan(
      Syntax::Regex,
      {"a", "b", "abcabcab", "*", "*", ".", "(a|bc)", "c+", "\\."},
      [](const std::string &Pattern, const std::string &Name) {
        return llvm::Regex("^(" + llvm::join(llvm::split(Pattern, '*'), ".*") +
                           ")$")
            .match(Name);
      });
}

TEST(PatternSet, ScorepPatternsMatchAsInFnmatch) {
  expectSameAsScan(
      Syntax::Fnmatch,
      {"a", "b", "abcabcab", "*", "*", "?", "[[:alpha:]]", "[", "\\."},
      [](const std::string &Pattern, const std::string &Name) {
        return fnmatch(Pattern.c_str(), Name.c_str(), 0) == 0;
      });
}

TEST(PatternSet, AnEscapedTextMatchesOnlyItself) {
  Random Choose(2);
  std::vector<std::string> Parts{"a", "*", "?", "[", "]", "{", "}", ",", "\\"};
  for (int Round = 0; Round < 2000; ++Round) {
    std::string Text = Choose.text(Parts, 3), Other = Choose.text(Parts, 3);
    PatternSet Set;
    ASSERT_FALSE(llvm::errorToBool(Set.add(escapeGlob(Text), Syntax::Glob, 0)));
    for (const std::string &Name : {Text, Other}) {
      bool IsExact = false;
      Set.match(Name, [&](unsigned, bool Exact) { IsExact = Exact; });
      ASSERT_EQ(IsExact, Name == Text) << Text << " " << Name;
    }
  }
}
