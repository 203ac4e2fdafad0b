//===- Markdown.cpp - A diff for a pull request ---------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "diff/DiffReport.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cygnet {

/// Returns \p Text with nothing in it that Markdown or HTML would act on.
static std::string asMarkdownText(StringRef Text) {
  std::string Escaped;
  for (char Letter : Text) {
    if (StringRef("\\`*_[]<>|&~#!$").contains(Letter))
      Escaped += '\\';
    Escaped += Letter;
    // GitHub acts on an escaped mention too, but not across a word joiner.
    if (Letter == '@')
      Escaped += "&#x2060;";
  }
  return Escaped;
}

/// Returns \p Text as a code span, whose fence is longer than any run of
/// backticks in it.
static std::string asCodeSpan(StringRef Text, bool IsInTable = false) {
  std::string Fence = "`";
  while (Text.contains(Fence))
    Fence += '`';
  std::string Inner = IsInTable ? join(split(Text, '|'), "\\|") : Text.str();
  return Fence.size() > 1 ? Fence + ' ' + Inner + ' ' + Fence
                          : Fence + Inner + Fence;
}

static void printMarkdownTable(const Block &Shown, raw_ostream &OS) {
  OS << "\n**" << Shown.Text << "**\n\n";
  for (auto [Index, Cells] : enumerate(Shown.Rows->rows())) {
    for (const Cell &Figure : drop_end(Cells))
      OS << "| " << Figure.Text << ' ';
    OS << "| "
       << (Index ? asCodeSpan(Cells.back().Text, /*IsInTable=*/true)
                 : Cells.back().Text)
       << " |\n";
    for (size_t Column = 1; !Index && Column <= Cells.size(); ++Column)
      OS << (Column < Cells.size() ? "| --: " : "| :-- |\n");
  }
  if (size_t More = Shown.Rows->leftOut())
    OS << "\n... and " << More << " more\n";
}

void DiffReport::printMarkdown(raw_ostream &OS) const {
  OS << "### Cygnet: "
     << (!Gate             ? "what changed"
         : Gate->HasFailed ? "failed"
                           : "passed")
     << "\n\n";
  if (Gate)
    for (const auto &[Sentence, Path] : Gate->Lines)
      OS << asMarkdownText(Sentence)
         << (Path.empty() ? "" : ' ' + asCodeSpan(Path)) << "\n\n";
  for (const std::string &Line : concat<const std::string>(Heading, Notes))
    OS << "- " << asMarkdownText(Line) << '\n';
  if (Tables.empty())
    return;
  printMarkdownTable(Tables.front(), OS);
  if (Tables.size() == 1)
    return;
  OS << "\n<details><summary>More tables</summary>\n";
  for (const Block &Shown : drop_begin(Tables))
    printMarkdownTable(Shown, OS);
  OS << "\n</details>\n";
}

} // namespace cygnet
