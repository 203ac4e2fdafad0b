//===- Views.h - The tables that reports are made of ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_REPORT_VIEWS_H
#define CYGNET_COMMAND_REPORT_VIEWS_H

#include "report/Columns.h"
#include "report/ReportOptions.h"
#include "selection/PatternSet.h"

namespace cygnet {

/// Matches names that contain a text, or that match it as a glob.
class NameFilter {
public:
  explicit NameFilter(llvm::StringRef Text);
  bool matches(llvm::StringRef Name) const;

private:
  llvm::StringRef Text;
  PatternSet Glob;
};

/// Each view prints a blank line and then its tables. A Limit is the number of
/// rows if the user gave none, and 0 stands for all.
class Views {
public:
  Views(const Profile &Run, const ReportOptions &Options, llvm::raw_ostream &OS)
      : Run(Run), Options(Options), OS(OS), HasCpuTime(Run.hasCpuTime()),
        PassesFilter(matching(Options.Filter)) {}

  // These are in FunctionViews.cpp.
  void hottest(size_t Limit);
  void longestOffCpu(size_t Limit);
  void flat();
  void perRank(size_t Limit);
  void libraryCalls(size_t Limit, bool OnlyMpi);
  void serialCode(size_t Limit);

  // These are in PathViews.cpp.
  void tree();
  void callers();
  void roots(size_t Limit);

  // These are in LockViews.cpp and DeviceViews.cpp.
  void locks(size_t Limit, bool WithPaths);
  void targets(size_t Limit);
  void deviceFunctions(size_t Limit);

  // These are in ThreadView.cpp, RankView.cpp and LineView.cpp.
  void threads();
  void ranks();
  void lines();

  /// Marks the sites with exactly this name or, if there is none, those that
  /// contain \p Pattern or match it as a glob.
  std::vector<bool> named(llvm::StringRef Pattern) const;

private:
  void mostBlamedHolder();
  Table::Row withLockHeadings(Table::Row Row, llvm::StringRef Name) const;
  Table::Row withLockCells(Table::Row Row, const LockUse &Use,
                           const Figures &Waited, std::string Name) const;
  std::vector<bool> matching(llvm::StringRef Pattern) const;
  /// The sites that have paths and pass the filter, in order.
  std::vector<SiteId> sortedSites(SortKey Default) const;
  /// Compares by the user's key or \p Default, and then by name.
  bool isBefore(const Figures &Left, llvm::StringRef LeftName,
                const Figures &Right, llvm::StringRef RightName,
                SortKey Default) const;
  bool isBefore(const Path &Left, const Path &Right) const;
  /// The columns of wall-clock time, and then \p CpuColumns if there is any.
  Columns figureColumns(llvm::ArrayRef<Column> CpuColumns, Column Ready) const;
  Columns ifCpuTime(llvm::ArrayRef<Column> CpuColumns) const {
    return HasCpuTime ? Columns(CpuColumns) : Columns();
  }
  std::string shorten(llvm::StringRef Label) const;
  std::string name(SiteId Id) const { return shorten(Run.Sites[Id].Label); }
  /// Whether serial code left OpenMP's workers idle for a notable time.
  bool hasIdleBlame() const;
  std::string callPath(PathId Id) const;
  Table table(Table::Row Headings, size_t Limit = 0) const {
    return {std::move(Headings), Options.Limit.value_or(Limit)};
  }
  void print(const Table &Rows, llvm::StringRef IfEmpty,
             llvm::StringRef Title = "");

  static constexpr llvm::StringLiteral NoCalls = "No calls were recorded.";

  const Profile &Run;
  const ReportOptions &Options;
  llvm::raw_ostream &OS;
  bool HasCpuTime;
  std::vector<bool> PassesFilter;
};

} // namespace cygnet

#endif // CYGNET_COMMAND_REPORT_VIEWS_H
