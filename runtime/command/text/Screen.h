//===- Screen.h - Text and tables that fit the terminal -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_TEXT_SCREEN_H
#define CYGNET_COMMAND_TEXT_SCREEN_H

#include "text/Table.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/raw_ostream.h"

namespace cygnet {

struct ScreenSettings {
  size_t Width = 120;
  /// Large counts get commas, which scripts must not meet.
  bool GroupsDigits = false;
  bool FullNames = false;
  bool ShowsMethod = false;
  /// The headings that `--columns` names. `all` stands for every column, and
  /// one that starts with `+` is added to the usual ones.
  std::vector<std::string> Columns;
};

class Screen {
public:
  Screen(llvm::raw_ostream &OS, const ScreenSettings &Settings)
      : OS(OS), Settings(Settings) {}

  /// Fails if the user has named a column that none of \p Blocks has.
  llvm::Error checkColumns(llvm::ArrayRef<Block> Blocks) const;

  void printTitle(llvm::StringRef Text) {
    printWrapped(Text, llvm::raw_ostream::SAVEDCOLOR, /*IsBold=*/true);
  }
  void printSentence(llvm::StringRef Text) { printWrapped(Text); }
  void printNote(llvm::StringRef Text) {
    printWrapped("Note: " + Text.str(), llvm::raw_ostream::YELLOW);
  }
  /// Prints each block after a blank line, unless it is a remark.
  void print(llvm::ArrayRef<Block> Blocks);
  /// Prints nothing unless the user has asked for the method.
  void printMethod(llvm::ArrayRef<std::string> Sentences);

private:
  using Colour = std::optional<llvm::raw_ostream::Colors>;

  void printLine(llvm::StringRef Text, Colour Ink = {}, bool IsBold = false);
  void printWrapped(llvm::StringRef Text, Colour Ink = {}, bool IsBold = false);
  void printTable(const Table &Shown);
  std::vector<size_t> chooseColumns(const Table::Row &Headings) const;
  std::string textOf(const Cell &Figure) const;

  llvm::raw_ostream &OS;
  const ScreenSettings &Settings;
};

} // namespace cygnet

#endif // CYGNET_COMMAND_TEXT_SCREEN_H
