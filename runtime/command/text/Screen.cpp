//===- Screen.cpp - Text and tables that fit the terminal -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "text/Screen.h"
#include "cygnet/Saturating.h"
#include "selection/Quote.h"
#include "text/ShortNames.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include <map>

using namespace llvm;

namespace cygnet {

/// Puts commas into \p Word if it is a number of at least \p LeastDigits, which
/// may have a sign or a bracket before it and a fraction or a comma after it.
static std::string groupDigits(StringRef Word, size_t LeastDigits) {
  size_t Start = std::min(Word.find_first_not_of("(+-~"), Word.size());
  size_t End =
      std::min(Word.find_first_not_of("0123456789", Start), Word.size());
  std::string Grouped = Word.str();
  if (End - Start >= LeastDigits &&
      Word.find_first_not_of("0123456789.,;:)", End) == StringRef::npos)
    for (; End > Start + 3; End -= 3)
      Grouped.insert(End - 3, 1, ',');
  return Grouped;
}

void Screen::printLine(StringRef Text, Colour Ink, bool IsBold) {
  if (Ink)
    OS.changeColor(*Ink, IsBold);
  OS << Text;
  (Ink ? OS.resetColor() : OS) << '\n';
}

void Screen::printWrapped(StringRef Text, Colour Ink, bool IsBold) {
  // A shorter number may be the id of a process.
  constexpr size_t LeastDigits = 8;
  std::string Line;
  ListSeparator Blank(" ");
  for (StringRef Plain : split(Text, ' ')) {
    std::string Word =
        Settings.GroupsDigits ? groupDigits(Plain, LeastDigits) : Plain.str();
    if (Word.size() + 2 > Settings.Width && !Settings.FullNames)
      Word = shortenFromStart(Word, Settings.Width - 2);
    if (!StringRef(Line).trim().empty() &&
        Line.size() + 1 + Word.size() > Settings.Width)
      printLine(std::exchange(Line, " "), Ink, IsBold);
    Line += StringRef(Blank).str() + Word;
  }
  printLine(Line, Ink, IsBold);
}

/// Returns the last cells of \p Shown, in at most \p Room bytes each.
static std::vector<std::string> fitNames(const Table &Shown, size_t Room) {
  std::vector<std::string> Fitted;
  // The names that are too long are shortened together, by their indentation.
  std::map<size_t, std::pair<std::vector<size_t>, std::vector<StringRef>>> Long;
  // So are paths that would otherwise look the same.
  StringMap<SmallSet<StringRef, 1>> Paths;
  for (const Table::Row &Cells : Shown.rows())
    Paths[shortPath(Cells.back().Text, Room)].insert(Cells.back().Text);
  for (const Table::Row &Cells : Shown.rows()) {
    StringRef Text = Cells.back().Text, Name = Text.ltrim(' ');
    size_t Indent = std::min(Text.size() - Name.size(), Room / 2);
    if (Text.size() <= Room) {
      Fitted.push_back(Text.str());
    } else if (Cells.back().Kind == Cell::Form::Source) {
      Fitted.push_back(shortenFromEnd(Text, Room));
    } else if ((Name.contains(" > ") || Name.contains(" < ")) &&
               (Indent || Paths[shortPath(Text, Room)].size() == 1)) {
      Fitted.push_back(std::string(Indent, ' ') +
                       shortPath(Name, Room - Indent));
    } else {
      Long[Indent].first.push_back(Fitted.size());
      Long[Indent].second.push_back(Name);
      Fitted.emplace_back(Indent, ' ');
    }
  }
  for (const auto &[Indent, Names] : Long)
    for (auto [Index, Short] :
         zip_equal(Names.first, shortLabels(Names.second, Room - Indent)))
      Fitted[Index] += Short;
  return Fitted;
}

std::vector<size_t> Screen::chooseColumns(const Table::Row &Headings) const {
  SetVector<size_t, std::vector<size_t>> Chosen;
  for (const std::string &Name : Settings.Columns)
    for (auto [Index, Heading] : enumerate(drop_end(Headings)))
      if (Name == "all" || Name == Heading.Text)
        Chosen.insert(Index);
  bool TakesUsual = Chosen.empty();
  for (auto [Index, Heading] : enumerate(drop_end(Headings)))
    if ((TakesUsual && !Heading.IsMinor) ||
        is_contained(Settings.Columns, "+" + Heading.Text))
      Chosen.insert(Index);
  return Chosen.takeVector();
}

Error Screen::checkColumns(ArrayRef<Block> Blocks) const {
  SetVector<StringRef> Known;
  for (const Block &Next : Blocks)
    if (Next.Rows)
      for (const Cell &Heading : drop_end(Next.Rows->rows().front()))
        Known.insert(Heading.Text);
  for (StringRef Name : Settings.Columns)
    if (Name != "all" && !Known.empty() && !Known.count(Name.ltrim('+')))
      return createStringError("no table here has the column " +
                               quote(Name.ltrim('+')) + "; they have " +
                               join(Known, ", "));
  return Error::success();
}

std::string Screen::textOf(const Cell &Figure) const {
  constexpr size_t LeastDigits = 5;
  return Settings.GroupsDigits && Figure.Kind == Cell::Form::Count
             ? groupDigits(Figure.Text, LeastDigits)
             : Figure.Text;
}

void Screen::printTable(const Table &Shown) {
  constexpr size_t LeastRoom = 24;
  std::vector<size_t> Chosen = chooseColumns(Shown.rows().front());
  SmallVector<size_t> Widths;
  size_t Used = 0;
  for (size_t Index : Chosen) {
    size_t Width = 0;
    for (const Table::Row &Cells : Shown.rows())
      Width = std::max(Width, textOf(Cells[Index]).size());
    if (Settings.Columns.empty() && !Widths.empty() &&
        Used + Width + 2 + LeastRoom > Settings.Width) {
      // An old figure tells nothing without the new one.
      if (StringRef(Shown.rows().front()[Index].Text).starts_with("new_"))
        Used -= Widths.pop_back_val() + 2;
      break;
    }
    Used += Widths.emplace_back(Width) + 2;
  }
  std::vector<std::string> Names = fitNames(
      Shown, Settings.FullNames
                 ? SIZE_MAX
                 : std::max(lessOrZero(Settings.Width, Used), LeastRoom));
  for (auto [Number, Cells, Name] : enumerate(Shown.rows(), Names)) {
    std::string Line;
    for (auto [Width, Index] : zip_first(Widths, Chosen)) {
      std::string Text = textOf(Cells[Index]);
      Line += std::string(Width - Text.size(), ' ') + Text + "  ";
    }
    printLine(StringRef(Line + Name).rtrim(' '),
              !Number               ? Colour(raw_ostream::SAVEDCOLOR)
              : Shown.isDim(Number) ? Colour(raw_ostream::CYAN)
                                    : Colour(),
              /*IsBold=*/!Number);
  }
  if (Shown.leftOut())
    printLine("... and " + utostr(Shown.leftOut()) +
              " more (--limit=0 shows all)");
}

void Screen::print(ArrayRef<Block> Blocks) {
  for (const Block &Next : Blocks) {
    if (!Next.IsRemark)
      OS << '\n';
    if (Next.IsNote)
      printNote(Next.Text);
    else if (!Next.Text.empty())
      printSentence(Next.Text + (Next.Rows ? ":" : ""));
    if (Next.Rows)
      printTable(*Next.Rows);
  }
}

void Screen::printMethod(ArrayRef<std::string> Sentences) {
  if (!Settings.ShowsMethod)
    return;
  OS << '\n';
  for (const std::string &Sentence : Sentences)
    printSentence(Sentence);
}

} // namespace cygnet
