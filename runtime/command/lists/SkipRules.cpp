//===- SkipRules.cpp - Rules that mean one function only ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "lists/SkipRules.h"
#include "selection/Names.h"
#include "selection/Quote.h"
#include "selection/RuleSet.h"

using namespace llvm;

namespace cygnet {

void SkipRules::spare(const Identity &Function) {
  for (const Spelling &Name : nameSpellings(Function, /*WithParameters=*/true))
    if (Function.IsFortran)
      SparedFortran.insert(StringRef(Name.Text).lower());
    else
      Spared.insert(Name.Text);
}

bool SkipRules::readsBack(StringRef Rule, const Identity &Function) const {
  StringRef Version = Kind == Syntax::Regex ? "#!special-case-list-v1\n" : "";
  Expected<TextFile> List =
      TextFile::fromBytes("", (Version + Rule + " # why\n").str());
  RuleSet Rules;
  bool Warned = false;
  if (errorToBool(List ? Rules.add(std::move(*List),
                                   [&](const ListWarning &) { Warned = true; })
                       : List.takeError()))
    return false;
  Matches Matched = Rules.matchFunction(Function);
  return !Warned && Matched.size() == 1 && Matched[0].IsExact &&
         Matched[0].Cause->Text == Rule &&
         Matched[0].Cause->action() == Action::Skip;
}

std::string SkipRules::ruleFor(const Identity &Function) const {
  const std::string &Symbol = Function.Symbols.front();
  std::string Name = displayName(Function);
  for (const std::string &Text : {withoutTemplateArguments(Name), Name,
                                  Name + parameterList(Symbol), Symbol}) {
    std::string Tight = withoutSpareBlanks(Text);
    // A long name is no easier to read than its symbol.
    bool IsUnwieldy = Text.size() > 100 && Text.size() > Symbol.size();
    if (IsUnwieldy || printable(Text) != Text || Spared.contains(Tight) ||
        SparedFortran.contains(StringRef(Tight).lower()))
      continue;
    std::string Rule =
        (Function.IsCallee ? "call:" : "function:") +
        (Kind == Syntax::Regex ? Regex::escape(Tight) : escapeGlob(Text)) +
        "=skip";
    if (readsBack(Rule, Function))
      return Rule;
  }
  return "";
}

std::string SkipRules::ruleForMutexes() const {
  return Kind == Syntax::Regex ? "call:(pthread_mutex|pthread_rwlock|mtx|std::*"
                                 "mutex)*lock(_shared)?=skip"
                               : "call:{pthread_mutex,pthread_rwlock,mtx,std::*"
                                 "mutex}*lock{,_shared}=skip";
}

} // namespace cygnet
