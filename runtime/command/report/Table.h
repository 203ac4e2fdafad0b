//===- Table.h - Aligned columns of text ----------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_REPORT_TABLE_H
#define CYGNET_COMMAND_REPORT_TABLE_H

#include "llvm/Support/raw_ostream.h"
#include <string>
#include <vector>

namespace cygnet {

/// Every column but the last is aligned right and holds no blank, so a script
/// can split a row. The last is a name.
class Table {
public:
  using Row = std::vector<std::string>;

  /// Keeps the first \p Limit rows, or all if that is 0.
  Table(Row Headings, size_t Limit) : Limit(Limit) {
    Rows.push_back(std::move(Headings));
  }

  /// Calls \p Make only if the row will be shown.
  void add(llvm::function_ref<Row()> Make, bool IsDim = false);
  bool empty() const { return Rows.size() == 1; }
  /// Notes rows that were left out without being offered to add().
  void leaveOut(size_t Count) { LeftOut += Count; }
  /// The first is the headings.
  const std::vector<Row> &rows() const { return Rows; }
  size_t leftOut() const { return LeftOut; }
  void print(llvm::raw_ostream &OS) const;

private:
  std::vector<Row> Rows;
  std::vector<bool> Dim = {false};
  size_t Limit;
  size_t LeftOut = 0;
};

struct TitledTable {
  std::string Title;
  Table Rows;
};

/// Prints a line in \p Colour, if \p OS has colours on.
void printLine(llvm::raw_ostream &OS, llvm::StringRef Text,
               llvm::raw_ostream::Colors Colour, bool IsBold);

/// Prints `Note: SENTENCE`.
void printNote(llvm::raw_ostream &OS, llvm::StringRef Sentence);

} // namespace cygnet

#endif // CYGNET_COMMAND_REPORT_TABLE_H
