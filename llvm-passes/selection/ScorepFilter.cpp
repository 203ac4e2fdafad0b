//===- ScorepFilter.cpp - Score-P's filter files --------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "selection/ScorepFilter.h"
#include "selection/ListParser.h"
#include "selection/ListWarning.h"
#include "selection/Names.h"
#include "selection/Paths.h"
#include "selection/Quote.h"
#include "selection/ScorepNames.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cygnet {

static constexpr StringRef FilesBegin = "SCOREP_FILE_NAMES_BEGIN";
static constexpr StringRef FilesEnd = "SCOREP_FILE_NAMES_END";
static constexpr StringRef RegionsBegin = "SCOREP_REGION_NAMES_BEGIN";
static constexpr StringRef RegionsEnd = "SCOREP_REGION_NAMES_END";

/// Takes the next word off \p Line. A backslash protects a blank or a `#`.
static std::string takeWord(StringRef &Line) {
  std::string Word;
  Line = Line.ltrim();
  while (!Line.empty() && !isSpace(Line.front()) && Line.front() != '#') {
    if (Line.size() > 1 && Line.front() == '\\' &&
        (isSpace(Line[1]) || Line[1] == '#'))
      Line = Line.drop_front();
    Word += Line.front();
    Line = Line.drop_front();
  }
  return Word;
}

Error ScorepFilter::parseWord(StringRef Word, unsigned Line,
                              ParserState &Parser) {
  auto Fail = [&](const Twine &Message) {
    return errorAt(FileNames.back(), Line, Message);
  };
  if (Parser.Open == Block::None) {
    if (Word != FilesBegin && Word != RegionsBegin)
      return Fail("expected " + FilesBegin + " or " + RegionsBegin +
                  ", found " + quote(Word));
    Parser = {Word == FilesBegin ? Block::Files : Block::Regions, {}};
    return Error::success();
  }
  StringRef End = Parser.Open == Block::Files ? FilesEnd : RegionsEnd;
  if (Word == End) {
    Parser.Open = Block::None;
  } else if (is_contained({FilesBegin, FilesEnd, RegionsBegin, RegionsEnd},
                          Word)) {
    return Fail("expected " + End + " before " + Word);
  } else if (Word == "INCLUDE" || Word == "EXCLUDE") {
    Parser.Excludes = Word == "EXCLUDE";
    Parser.Mangled = false;
  } else if (Word == "MANGLED" || Word == "DEMANGLED") {
    if (Parser.Open == Block::Files)
      return Fail(Word + " belongs in a block of region names");
    Parser.Mangled = Word == "MANGLED";
  } else if (!Parser.Excludes) {
    return Fail("expected INCLUDE or EXCLUDE before " + quote(Word));
  } else if (Entries.size() >= MaxRules) {
    return Fail("more than the limit of " + Twine(MaxRules) + " patterns");
  } else {
    bool IsName = Parser.Open == Block::Regions && !Parser.Mangled;
    PatternSet &Set = IsName ? Names : Parser.Mangled ? Symbols : Files;
    if (Error Failure = Set.add(Word, Syntax::Fnmatch, Entries.size()))
      return Fail(toString(std::move(Failure)));
    // Demanglers differ in their blanks, as in `> >` and `>>`.
    if (std::string Tight = patternWithoutSpareBlanks(Word);
        IsName && Tight != Word)
      if (Error Failure = Set.add(Tight, Syntax::Fnmatch, Entries.size()))
        return Fail(toString(std::move(Failure)));
    Entries.push_back({Word.str(), static_cast<unsigned>(FileNames.size() - 1),
                       Line, *Parser.Excludes});
  }
  return Error::success();
}

Error ScorepFilter::add(const TextFile &File) {
  FileNames.push_back(File.Name);
  ParserState Parser;
  // As in Score-P, the last block needs no end.
  return File.forEachLine([&](StringRef Line, unsigned Number) {
    for (std::string Word; !(Word = takeWord(Line)).empty();)
      if (Error Failure = parseWord(Word, Number, Parser))
        return Failure;
    return Error(Error::success());
  });
}

std::optional<std::string>
ScorepFilter::findExclusion(const Identity &Function) const {
  const Entry *LastForFile = nullptr, *LastForName = nullptr;
  auto Try = [&](const PatternSet &Set, StringRef Text, const Entry *&Last) {
    Set.match(Text, [&](unsigned Id, bool) {
      if (!Last || Last < &Entries[Id])
        Last = &Entries[Id];
    });
  };
  for (StringRef File : Function.Files)
    for (const std::string &Path :
         {File.str(), normalPath(File), absolutePath(File, Function.Directory)})
      Try(Files, Path, LastForFile);
  for (StringRef Symbol : Function.Symbols)
    Try(Symbols, baseSymbol(Symbol), LastForName);
  if (Function.IsFortran && !Function.Symbols.empty())
    Try(Symbols, gfortranSymbol(Function.Symbols.front()), LastForName);
  if (!Names.empty() && !Function.Symbols.empty())
    for (const std::string &Name : scorepNames(Function))
      Try(Names, Name, LastForName);
  for (const Entry *Last : {LastForFile, LastForName})
    if (Last && Last->Excludes)
      return quote("EXCLUDE " + Last->Pattern) + " at " +
             FileNames[Last->FileIndex] + ":" + std::to_string(Last->Line);
  return std::nullopt;
}

} // namespace cygnet
