//===- Table.h - Aligned columns of text ----------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_REPORT_TABLE_H
#define CYGNET_COMMAND_REPORT_TABLE_H

#include "text/Formatting.h"
#include "llvm/ADT/STLFunctionalExtras.h"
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
    /// A call path. Its Target has the ids of its sites, from the top.
    Path,
    /// A moment of the run. Its Target has the seconds at which a span starts
    /// and ends.
    Span,
    /// A line of a source file, which is no name and may only be cut.
    Source,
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

  template <typename Range>
  static Cell path(const std::string &Text, const Range &Sites) {
    Cell Made(Form::Path, Text, 0);
    Made.Target.assign(Sites.begin(), Sites.end());
    return Made;
  }

  /// Returns this cell, marked as a figure that is no sum over the run.
  Cell undivided() && {
    IsSum = false;
    return std::move(*this);
  }

  std::string Text;
  double Value = 0;
  /// A literal that comes before a count or a time, such as `~` or `+`.
  llvm::StringRef Mark;
  std::vector<double> Target;
  Form Kind = Form::Text;
  bool IsSum = true;
  /// This is set in the heading of a column that is shown only on request.
  bool IsMinor = false;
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
  /// Sets Cell::IsMinor of those columns that the table has.
  void setMinor(llvm::ArrayRef<llvm::StringRef> Headings, bool IsMinor = true);
  bool isDim(size_t Index) const { return Dim[Index]; }
  /// Keeps the first rows, and says nothing of those that are missing.
  void shrink(size_t KeptRows);

private:
  std::vector<Row> Rows;
  std::vector<bool> Dim = {false};
  size_t Limit;
  size_t LeftOut = 0;
};

/// A table with its title, or else a paragraph of text.
struct Block {
  std::string Text;
  std::optional<Table> Rows = {};
  bool IsNote = false;
  /// The paragraph belongs to the table before it.
  bool IsRemark = false;
};

} // namespace cygnet

#endif // CYGNET_COMMAND_REPORT_TABLE_H
