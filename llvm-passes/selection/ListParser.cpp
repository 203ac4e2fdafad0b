//===- ListParser.cpp - The syntax of lists -------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "selection/ListParser.h"
#include "selection/PatternText.h"
#include "selection/Quote.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cygnet {

namespace {
struct Prefix {
  StringRef Name;
  Subject About;
  /// The rank of a rule with no category.
  Rank DefaultRank;
};

constexpr Prefix Prefixes[] = {
    {"fun", Subject::Function, Rank::Old},
    {"function", Subject::Function, Rank::Bare},
    {"!fun", Subject::Function, Rank::Negated},
    {"src", Subject::Source, Rank::Old},
    {"source", Subject::Source, Rank::Bare},
    {"!src", Subject::Source, Rank::Negated},
    {"default", Subject::Default, Rank::Bare},
    {"root", Subject::Root, Rank::Bare},
    {"region", Subject::Region, Rank::Bare},
    {"call", Subject::Call, Rank::Bare},
};

class ListParser {
public:
  ListParser(const TextFile &List, std::vector<Rule> &Rules,
             function_ref<void(ListWarning)> Warn)
      : List(List), Rules(Rules), Warn(Warn) {}

  Error parseLine(StringRef Text, unsigned Number);

private:
  void parseVersion(StringRef Version);
  Error parseSection(StringRef Header);
  Error parseRule(StringRef Text);
  void warnOfPrefix(StringRef Name);
  bool applyCategory(Rule &Parsed, StringRef Category);
  Error addDefaults(Rule Parsed);
  /// Returns a mask whose bit N is set if \p Pattern matches the Nth of \p
  /// Words.
  Expected<uint8_t> matchWords(StringRef Pattern, ArrayRef<StringRef> Words);

  unsigned columnOf(StringRef Part) const {
    assert(Part.begin() >= Line.begin() && Part.end() <= Line.end() &&
           "not a part of the current line");
    return Part.data() - Line.data() + 1;
  }
  void warn(StringRef Part, const Twine &Message, const Twine &Fix) {
    Warn({List.Name, LineNumber, columnOf(Part), Message.str(), Fix.str()});
  }
  Error fail(const Twine &Message) const {
    return errorAt(List.Name, LineNumber, Message);
  }

  const TextFile &List;
  std::vector<Rule> &Rules;
  function_ref<void(ListWarning)> Warn;
  StringRef Line;
  unsigned LineNumber = 0;
  bool SeenContent = false;
  Syntax Kind = Syntax::Glob;
  uint8_t Sections = AllSections;
};
} // namespace

static const Prefix *findPrefix(StringRef Name) {
  const Prefix *Known = find_if(
      Prefixes, [&](const Prefix &Entry) { return Entry.Name == Name; });
  return Known == std::end(Prefixes) ? nullptr : Known;
}

/// Removes a `#` or `//` comment from a line. A `#` inside a word is kept where
/// it may belong to a path or to `{lambda()#1}`.
static StringRef withoutComment(StringRef Text) {
  const Prefix *Known = findPrefix(Text.split(':').first.rtrim());
  bool IsPath = Known && Known->About == Subject::Source;
  for (size_t I = 0; I < Text.size(); ++I) {
    if (Text[I] != '#' && (Text[I] != '/' || !Text.substr(I).starts_with("//")))
      continue;
    StringRef Before = Text.take_front(I);
    if (Before.empty() ||
        (isSpace(Before.back()) && !Before.rtrim().ends_with(":")))
      return Before.rtrim();
    bool InWord = IsPath ? !Before.contains('=')
                         : Before.count('{') > Before.count('}') ||
                               Before.ends_with("\\");
    if (Text[I] == '#' && !InWord)
      return Before.rtrim();
  }
  return Text;
}

/// Splits a pattern from its category at the last `=`, unless the `=` is part
/// of an operator or a path.
static std::pair<StringRef, StringRef> splitCategory(StringRef Text,
                                                     Subject About) {
  size_t Equals = Text.rfind('=');
  if (Equals == StringRef::npos)
    return {Text, ""};
  StringRef Pattern = Text.take_front(Equals).rtrim();
  StringRef Category = Text.substr(Equals + 1).ltrim();
  bool IsWord = !Category.empty() && isAlpha(Category.front());
  bool IsPartOfPattern =
      About == Subject::Source
          ? Category.find_first_of("/.*") != StringRef::npos
          : !IsWord && Pattern.rtrim("\\+-*/%^&|<>=! ").ends_with("operator");
  return IsPartOfPattern ? std::pair{Text, StringRef()}
                         : std::pair{Pattern, Category};
}

static std::string didYouMean(StringRef Word, ArrayRef<StringRef> Known) {
  StringRef Closest = closestWord(Word, Known);
  if (!Closest.empty())
    return "write " + quote(Closest);
  return "write one of: " + join(Known, ", ");
}

Error ListParser::parseLine(StringRef Text, unsigned Number) {
  Line = Text;
  LineNumber = Number;
  Text = Text.trim();
  if (Text.consume_front("#!special-case-list-v")) {
    parseVersion(Text);
    return Error::success();
  }
  Text = withoutComment(Text);
  if (Text.empty())
    return Error::success();
  SeenContent = true;
  return Text.front() == '[' ? parseSection(Text) : parseRule(Text);
}

void ListParser::parseVersion(StringRef Version) {
  if (Version.take_while(isDigit) != "1")
    return;
  if (Kind == Syntax::Regex)
    return;
  if (SeenContent)
    return warn(Line.ltrim(),
                "'#!special-case-list-v1' has no effect after a rule",
                "move it to the first line, or start a second list with it");
  Kind = Syntax::Regex;
  if (LineNumber > 1)
    warn(Line.ltrim(),
         "Cygnet obeys this '#!special-case-list-v1', but Clang by itself "
         "ignores it and reads the patterns as globs",
         "move it to the first line");
}

Expected<uint8_t> ListParser::matchWords(StringRef Pattern,
                                         ArrayRef<StringRef> Words) {
  assert(Words.size() <= 8 && "the result has one bit for each word");
  PatternSet Set;
  if (Error Failure = Set.add(Pattern, Kind, 0))
    return fail("malformed pattern " + quote(Pattern) + ": " +
                toString(std::move(Failure)));
  uint8_t Matched = 0;
  for (size_t I = 0; I < Words.size(); ++I)
    Set.match(Words[I], [&](unsigned, bool) { Matched |= 1U << I; });
  return Matched;
}

Error ListParser::parseSection(StringRef Header) {
  StringRef Name = Header.drop_front();
  if (!Name.consume_back("]") || (Name = Name.trim()).empty())
    return fail("malformed section header " + quote(Header) +
                "; write '[hooks]' or the like");
  if (Error Failure = matchWords(Name, SectionNames).moveInto(Sections))
    return Failure;
  if (Sections)
    return Error::success();
  std::optional<PatternMistake> AsRegex =
      findMistake(Name, Subject::Function, Kind);
  warn(Name, "unknown section " + quote(Name) + "; its rules select nothing",
       AsRegex ? AsRegex->Fix : didYouMean(Name, SectionNames));
  return Error::success();
}

void ListParser::warnOfPrefix(StringRef Name) {
  SmallVector<StringRef> Known;
  for (const Prefix &Candidate : Prefixes)
    Known.push_back(Candidate.Name);
  std::string Fix = didYouMean(Name, Known);
  if (Name == "!function" || Name == "!source")
    Fix = Name == "!source" ? "write '!src'" : "write '!fun'";
  else if (Name.equals_insensitive("file") || Name == "mainfile")
    Fix = "write 'source'";
  else if (closestWord(Name, Known) == "fun")
    Fix = "write 'function' or 'fun'";
  warn(Name, "unknown prefix " + quote(Name) + "; the rule is ignored", Fix);
}

bool ListParser::applyCategory(Rule &Parsed, StringRef Category) {
  if (Category.empty())
    return true;
  if (Parsed.timesEntries() || Parsed.About == Subject::Default ||
      (Parsed.Precedence == Rank::Negated && Category == "allow")) {
    warn(Category,
         quote(Parsed.Text.split(':').first) + " does not go with " +
             quote(Category) + "; the rule is ignored",
         "remove " + quote("=" + Category.str()));
    return false;
  }
  const auto *Known = find(ActionNames, Category);
  if (Known == std::end(ActionNames)) {
    warn(Category,
         "unknown category " + quote(Category) + "; the rule is ignored",
         didYouMean(Category, ActionNames));
    return false;
  }
  // `fun:a=allow` keeps the rank of `fun:a`, so it still changes the default.
  if (Parsed.Precedence != Rank::Old || Category != "allow")
    Parsed.Precedence = rankOf(static_cast<Action>(Known - ActionNames));
  return true;
}

/// To Clang, the word after `default:` is a pattern like any other.
Error ListParser::addDefaults(Rule Parsed) {
  uint8_t Actions = 0;
  if (Error Failure = matchWords(Parsed.Pattern, ActionNames).moveInto(Actions))
    return Failure;
  if (!Actions) {
    warn(Parsed.Pattern,
         "unknown default " + quote(Parsed.Pattern) + "; the rule is ignored",
         didYouMean(Parsed.Pattern, ActionNames));
    return Error::success();
  }
  Parsed.Precedence = rankOf(static_cast<Action>(countr_zero(Actions)));
  Rules.push_back(Parsed);
  return Error::success();
}

Error ListParser::parseRule(StringRef Text) {
  auto [Name, Rest] = Text.split(':');
  Name = Name.rtrim();
  if (Name.size() == Text.size() || Rest.starts_with(":"))
    return fail("malformed line " + quote(Text) +
                "; a rule is 'function:NAME=skip', 'source:PATH=allow' or the "
                "like");
  const Prefix *Known = findPrefix(Name);
  if (!Known) {
    warnOfPrefix(Name);
    return Error::success();
  }
  auto [Pattern, Category] = splitCategory(Rest.ltrim(), Known->About);
  if (Pattern.empty())
    return fail("malformed line " + quote(Text) + ": no pattern after ':'");
  if (Rules.size() >= MaxRules)
    return fail("more than the limit of " + Twine(MaxRules) + " rules");

  Rule Parsed{&List,
              Text,
              Pattern,
              LineNumber,
              columnOf(Pattern),
              Known->About,
              Known->DefaultRank,
              Kind,
              Sections};
  if (!applyCategory(Parsed, Category))
    return Error::success();
  if (Parsed.About == Subject::Default)
    return addDefaults(Parsed);
  if ((Parsed.timesEntries() || Parsed.About == Subject::Call) && Sections &&
      !Parsed.appliesTo(Section::Hooks))
    warn(Name,
         Twine(Parsed.About == Subject::Root     ? "a root"
               : Parsed.About == Subject::Region ? "a region"
                                                 : "a 'call' rule") +
             " in a counters' section has no effect",
         "move it under '[hooks]', or above the first section");
  if (std::optional<PatternMistake> Mistake =
          findMistake(Pattern, Parsed.About, Kind))
    warn(Pattern, Mistake->Message, Mistake->Fix);
  Rules.push_back(Parsed);
  return Error::success();
}

Error parseList(const TextFile &List, std::vector<Rule> &Rules,
                function_ref<void(ListWarning)> Warn) {
  ListParser Parser(List, Rules, Warn);
  return List.forEachLine([&](StringRef Line, unsigned Number) {
    return Parser.parseLine(Line, Number);
  });
}

} // namespace cygnet
