//===- PatternText.cpp - What a rule's pattern means ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "selection/PatternText.h"
#include "selection/Names.h"
#include "selection/Paths.h"
#include "selection/Quote.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cygnet {

static bool isPlainName(StringRef Pattern) {
  return all_of(Pattern,
                [](char C) { return isAlnum(C) || C == '_' || C == ':'; });
}

/// Returns the length of the C++ text in brackets or braces that \p Rest starts
/// with, such as `[]` or `{lambda()#1}`. Returns 0 if they are a glob's
/// brackets.
static size_t bracketedNameLength(StringRef Rest, bool InParameters) {
  if (Rest.starts_with("[]"))
    return Rest.substr(2)
                   .take_until([](char C) { return C == '[' || C == '('; })
                   .contains(']')
               ? 0
               : 2;
  if (Rest.starts_with("[abi:") ||
      (InParameters && Rest.front() == '[' &&
       Rest.drop_front().drop_while(isDigit).starts_with("]")))
    return Rest.find(']') + 1;
  for (StringRef Start : {"{lambda(", "{unnamed ", "{anonymous}"})
    if (Rest.starts_with(Start))
      return Rest.find('}') + 1;
  return 0;
}

std::string functionGlob(StringRef Pattern) {
  if (isPlainName(Pattern))
    return Pattern.str();
  std::string Tight = withoutSpareBlanks(Pattern);
  std::string Glob;
  int Parentheses = 0;
  for (StringRef Rest = Tight; !Rest.empty();) {
    size_t Length = bracketedNameLength(Rest, Parentheses > 0);
    bool IsName = Length != 0;
    if (Rest.front() == '*') {
      StringRef Before = Glob;
      bool AfterType =
          !Before.empty() &&
          (isAlnum(Before.back()) || StringRef("_>*").contains(Before.back()));
      IsName = (Parentheses > 0 && AfterType) ||
               (Before.ends_with("operator") &&
                (Rest.starts_with("*(") || Rest.starts_with("*="))) ||
               Before.ends_with("operator->");
    }
    Parentheses += (Rest.front() == '(') - (Rest.front() == ')');
    StringRef Part = Rest.take_front(Length                 ? Length
                                     : Rest.front() == '\\' ? 2
                                                            : 1);
    Glob += IsName ? escapeGlob(Part) : Part.str();
    Rest = Rest.drop_front(Part.size());
  }
  return Glob;
}

std::string pathGlob(StringRef Pattern) {
  if (Pattern.ends_with("/"))
    return pathGlob((Pattern + "*").str());
  size_t Wildcard = Pattern.find_first_of("*?[{\\");
  if (Wildcard == StringRef::npos)
    return normalPath(Pattern);
  size_t Slash = Pattern.rfind('/', Wildcard);
  if (Slash == StringRef::npos || Slash == 0)
    return Pattern.str();
  // `./*` must not turn into `*`, which would take in the system's headers.
  std::string Folder = normalPath(Pattern.take_front(Slash));
  return (Folder.empty() ? "." : Folder) + Pattern.substr(Slash).str();
}

static bool looksLikeRegex(StringRef Pattern, Subject About) {
  if (Pattern.starts_with("^") || Pattern.ends_with("$") ||
      Pattern.contains(".+") || Pattern.contains("]+") ||
      Pattern.contains("\\w") || Pattern.contains("\\d") ||
      (Pattern.contains('|') && !Pattern.contains("operator")))
    return true;
  // `mesh.*` is a reasonable glob for the files of a class.
  if (About == Subject::Source)
    return Pattern.starts_with(".*") || Pattern.contains("/.*");
  return Pattern.contains(".*") && !Pattern.contains("..*");
}

static std::string regexAsNearestGlob(StringRef Pattern) {
  Pattern.consume_front("^");
  Pattern.consume_back("$");
  std::string Glob = Pattern.str();
  auto Replace = [&](StringRef From, StringRef To) {
    Glob = join(split(StringRef(Glob), From), To);
  };
  Replace(".*", "*");
  Replace(".+", "?*");
  Replace("\\w+", "?*");
  Replace("\\w", "?");
  Replace("\\d", "[0-9]");
  Replace("]+", "]*");
  Replace("\\.", ".");
  if (!Pattern.contains('|'))
    return Glob;
  if (!Pattern.contains('('))
    Glob = "{" + Glob + "}";
  Replace("(", "{");
  Replace(")", "}");
  Replace("|", ",");
  return Glob;
}

static std::optional<PatternMistake>
findMistakeInFunctionGlob(StringRef Pattern) {
  if (Pattern.ends_with("operator*"))
    return PatternMistake{
        quote(Pattern) + " matches every operator",
        "write 'operator\\*' for the one, or 'operator**' for all"};
  if (Pattern.contains("operator") ||
      Pattern.find_first_of("(<{[") != StringRef::npos)
    return std::nullopt;
  if (withoutSpareBlanks(Pattern).find_first_of(" ,;=") != std::string::npos)
    return PatternMistake{
        quote(Pattern) + " is not the name of a function",
        "write one name on each line, then '=allow' or '=skip' if "
        "needed, and '#' before a comment"};
  return std::nullopt;
}

std::optional<PatternMistake> findMistake(StringRef Pattern, Subject About,
                                          Syntax Kind) {
  if (auto [Name, Last] = Pattern.rsplit(':');
      !Name.ends_with(":") && is_contained(ActionNames, Last))
    return PatternMistake{quote(Last) + " is taken for part of the pattern",
                          "write " + quote((Name + "=" + Last).str())};
  if (isPlainName(Pattern))
    return std::nullopt;
  for (StringRef Quote : {"\"", "'", "`", "\u201c", "\u2018"})
    if (Pattern.starts_with(Quote) && !Pattern.starts_with("'lambda"))
      return PatternMistake{"the quotes in " + quote(Pattern) +
                                " are taken literally",
                            "remove them"};
  if (Kind != Syntax::Glob)
    return std::nullopt;
  if (looksLikeRegex(Pattern, About))
    return PatternMistake{
        quote(Pattern) + " looks like a regular expression, but this "
                         "list holds globs",
        "write " + quote(regexAsNearestGlob(Pattern)) +
            ", or start the list with '#!special-case-list-v1'"};
  return About == Subject::Source ? std::nullopt
                                  : findMistakeInFunctionGlob(Pattern);
}

} // namespace cygnet
