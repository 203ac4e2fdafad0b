//===- ListParserTest.cpp - Untidy files mean what clean ones do ----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Random.h"
#include "options/Options.h"
#include "selection/Selection.h"
#include "llvm/ADT/StringExtras.h"
#include <gtest/gtest.h>

using namespace cygnet;

static const std::vector<std::string> FunctionNames{"a", "ab", "b", "io_read"};

/// Returns the action for each function in each section, or the error.
static std::string verdictsOf(const std::string &List,
                              const std::string &Filter = "") {
  auto Lists =
      Selection::create({}, {llvm::cantFail(TextFile::fromBytes("l", List))},
                        llvm::cantFail(TextFile::fromBytes("f", Filter)));
  if (!Lists)
    return "error: " + toString(Lists.takeError());
  std::string Actions;
  for (const std::string &Name : FunctionNames)
    for (Section Sec : {Section::Hooks, Section::Clang, Section::LLVM}) {
      Identity Function{{Name}};
      Function.Files.push_back(Name + ".c");
      Actions += actionName((*Lists)->decide(Function, Sec).Outcome)[0];
    }
  return Actions;
}

static std::vector<std::string> randomRule(Random &Choose) {
  std::string Name = Choose.oneOf(FunctionNames) + Choose.oneOf({"", "*"});
  std::string Category = Choose.oneOf({"allow", "skip", "forbid"});
  std::vector<std::vector<std::string>> Rules{
      {Choose.oneOf({"fun", "!fun", "function"}), ":", Name},
      {"function", ":", Name, "=", Category},
      {"source", ":", Name + ".c", "=", Category},
      {"default", ":", Category},
      {"[", Choose.oneOf({"hooks", "clang", "*"}), "]"}};
  return Rules[Choose.below(Rules.size())];
}

TEST(ListParser, BlanksCommentsAndLineEndsChangeNothing) {
  Random Choose(3);
  for (int Round = 0; Round < 1000; ++Round) {
    std::string Clean, Untidy = Choose.oneOf({"", "\ufeff"});
    for (size_t Rules = 1 + Choose.below(5); Rules--;) {
      for (const std::string &Token : randomRule(Choose)) {
        Clean += Token;
        Untidy += Choose.oneOf({"", " ", "\t", "\u00a0"}) + Token;
      }
      Clean += "\n";
      Untidy += Choose.oneOf({"", "  ", " # a=b: [c]"}) +
                Choose.oneOf({"\n", "\r\n", "\r", "\n\n # fun:a\n"});
    }
    ASSERT_EQ(verdictsOf(Clean).find("error"), std::string::npos) << Clean;
    ASSERT_EQ(verdictsOf(Clean), verdictsOf(Untidy)) << Untidy;
  }
}

TEST(ListParser, TheOrderOfRulesNeverMatters) {
  Random Choose(4);
  for (int Round = 0; Round < 1000; ++Round) {
    std::string Forward, Backward;
    for (int Rules = 0; Rules < 5; ++Rules) {
      std::string Line = llvm::join(randomRule(Choose), "") + "\n";
      if (Line.front() == '[')
        continue;
      Forward += Line;
      Backward.insert(0, Line);
    }
    ASSERT_EQ(verdictsOf(Forward), verdictsOf(Backward)) << Forward;
  }
}

TEST(ScorepFilter, TheLastMatchWins) {
  Random Choose(5);
  for (int Round = 0; Round < 1000; ++Round) {
    std::string Filter = "SCOREP_REGION_NAMES_BEGIN", Expected(12, 'a');
    for (size_t Rules = Choose.below(6); Rules--;) {
      bool Excludes = Choose.below(2), IsGlob = Choose.below(2);
      std::string Name = Choose.oneOf(FunctionNames);
      Filter += Choose.oneOf({" ", "\r\n", " # EXCLUDE *\n"}) +
                (Excludes ? "EXCLUDE " : "INCLUDE\n") + Name +
                (IsGlob ? "*" : "");
      for (size_t I = 0; I < FunctionNames.size(); ++I)
        if (IsGlob ? FunctionNames[I].find(Name) == 0
                   : FunctionNames[I] == Name)
          Expected[3 * I] = Excludes ? 's' : 'a';
    }
    ASSERT_EQ(verdictsOf("", Filter + "\nSCOREP_REGION_NAMES_END"), Expected)
        << Filter;
  }
}

TEST(Options, GccWordsSurviveEscaping) {
  Random Choose(6);
  for (int Round = 0; Round < 500; ++Round) {
    std::vector<std::string> Words{Choose.text({"a", ",", "<", "="}, 4),
                                   Choose.text({"b", ","}, 3)};
    std::string Argument = "exclude-function-list=";
    for (const std::string &Word : Words)
      Argument += llvm::join(llvm::split(Word, ','), "\\,") + ",";
    ASSERT_EQ(
        llvm::cantFail(Options::parse({Argument})).Filter.ExcludedFunctions,
        Words);
  }
}
