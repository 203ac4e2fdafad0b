//===- Table.h - Aligned columns of text ----------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_REPORT_TABLE_H
#define CYGNET_COMMAND_REPORT_TABLE_H

#include "text/Formatting.h"
#include "llvm/Support/raw_ostream.h"
#include <string>
#include <vector>

namespace cygnet {

/// The text report prints a cell's Text. The page sorts by its Value, and
/// spells counts and times in its own way.
struct Cell {
  enum class Form : uint8_t {
    Text,
    /// A number that the page shows as Text spells it.
    Number,
    Count,
    Time,
    /// The name of the site whose id is the Value.
    Site,
    /// A number of bytes.
    Size,
  };

  Cell(std::string Text) : Text(std::move(Text)) {}
  Cell(const char *Text) : Text(Text) {}
  Cell(Form Kind, const std::string &Text, double Value,
       llvm::StringRef Mark = "")
      : Text(Mark.str() + Text), Value(Value), Mark(Mark), Kind(Kind) {}

  static Cell count(uint64_t Count);
  static Cell size(double Bytes) {
    return {Form::Size, showBytes(Bytes), Bytes};
  }
  static Cell time(double Ns, llvm::StringRef Mark = "");
  static Cell time(SampledTime Time);
  static Cell share(double Part, double Whole);
  static Cell number(const std::string &Text, double Value) {
    return {Form::Number, Text, Value};
  }
  /// An id, such as that of a thread.
  static Cell id(uint64_t Id) { return number(std::to_string(Id), Id); }
  static Cell none() { return number("-", 0); }

  /// Returns this cell, marked as a figure that is no sum over the run.
  Cell undivided() && {
    IsSum = false;
    return std::move(*this);
  }

  std::string Text;
  double Value = 0;
  /// A literal that comes before a count or a time, such as `~` or `+`.
  llvm::StringRef Mark;
  Form Kind = Form::Text;
  bool IsSum = true;
};

/// Every column but the last is aligned right and holds no blank, so a script
/// can split a row. The last is a name.
class Table {
public:
  using Row = std::vector<Cell>;

  /// Keeps the first \p Limit rows, or all if that is 0.
  Table(Row Headings, size_t Limit) : Limit(Limit) {
    Rows.push_back(std::move(Headings));
  }

  /// Calls \p Make only if the row will be shown.
  void add(llvm::function_ref<Row()> Make, bool IsDim = false);
  bool empty() const { return Rows.size() == 1; }
  /// Notes rows that were left out without being offered to add().
  void leaveOut(size_t Count) { LeftOut += Count; }
  /// The first row has the headings.
  const std::vector<Row> &rows() const { return Rows; }
  size_t leftOut() const { return LeftOut; }
  /// Divides each count, size and time that is a sum over the run.
  void divide(uint64_t Divisor);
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
