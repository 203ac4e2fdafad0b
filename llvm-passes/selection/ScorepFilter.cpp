//===- ScorepFilter.cpp - Score-P's filter files --------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "selection/ScorepFilter.h"
#include "selection/Finding.h"
#include "selection/ListParser.h"
#include "selection/Names.h"
#include "selection/Paths.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cygnet {

static constexpr StringRef BlockWords[] = {
    "SCOREP_FILE_NAMES_BEGIN", "SCOREP_REGION_NAMES_BEGIN",
    "SCOREP_FILE_NAMES_END", "SCOREP_REGION_NAMES_END"};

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

Error ScorepFilter::parseWord(StringRef Word, unsigned Line, State &Now) {
  auto Fail = [&](const Twine &Message) {
    return errorAt(FileNames.back(), Line, Message);
  };
  if (Now.Open == Block::None) {
    if (Word != BlockWords[0] && Word != BlockWords[1])
      return Fail("expected " + BlockWords[0] + " or " + BlockWords[1] +
                  ", found " + quote(Word));
    Now = {Word == BlockWords[0] ? Block::Files : Block::Regions, Line, {}};
    return Error::success();
  }
  StringRef End = BlockWords[Now.Open == Block::Files ? 2 : 3];
  if (Word == End) {
    Now.Open = Block::None;
  } else if (is_contained(BlockWords, Word)) {
    return Fail("expected " + End + " before " + Word);
  } else if (Word == "INCLUDE" || Word == "EXCLUDE") {
    Now.Excludes = Word == "EXCLUDE";
    Now.Mangled = false;
  } else if (Word == "MANGLED" || Word == "DEMANGLED") {
    if (Now.Open == Block::Files)
      return Fail(Word + " belongs in a block of region names");
    Now.Mangled = Word == "MANGLED";
  } else if (!Now.Excludes) {
    return Fail("expected INCLUDE or EXCLUDE before " + quote(Word));
  } else if (Entries.size() >= MaxRules) {
    return Fail("more than the limit of " + Twine(MaxRules) + " patterns");
  } else {
    bool IsName = Now.Open == Block::Regions && !Now.Mangled;
    PatternSet &Set = IsName ? Names : Now.Mangled ? Symbols : Files;
    if (Error Failure = Set.add(IsName ? withoutSpareBlanks(Word) : Word.str(),
                                Syntax::Fnmatch, Entries.size()))
      return Fail(toString(std::move(Failure)));
    Entries.push_back({Word.str(), static_cast<unsigned>(FileNames.size() - 1),
                       Line, *Now.Excludes});
  }
  return Error::success();
}

Error ScorepFilter::add(const TextFile &File) {
  FileNames.push_back(File.Name);
  State Now;
  Error Failure = File.forEachLine([&](StringRef Line, unsigned Number) {
    for (std::string Word; !(Word = takeWord(Line)).empty();)
      if (Error Bad = parseWord(Word, Number, Now))
        return Bad;
    return Error(Error::success());
  });
  if (Failure || Now.Open == Block::None)
    return Failure;
  return errorAt(File.Name, Now.OpenedAt,
                 "this block has no " +
                     BlockWords[Now.Open == Block::Files ? 2 : 3]);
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
  if (!Names.empty() && !Function.Symbols.empty()) {
    StringRef Symbol = Function.Symbols.front();
    std::string Name = qualifiedName(Symbol);
    for (const std::string &Text :
         {Name, Name + parameterList(Symbol), Function.SourceName})
      if (!Text.empty())
        Try(Names, withoutSpareBlanks(Text), LastForName);
  }
  for (const Entry *Last : {LastForFile, LastForName})
    if (Last && Last->Excludes)
      return quote("EXCLUDE " + Last->Pattern) + " at " +
             FileNames[Last->FileIndex] + ":" + std::to_string(Last->Line);
  return std::nullopt;
}

} // namespace cygnet
