//===- Views.h - The tables that reports are made of ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_REPORT_VIEWS_H
#define CYGNET_COMMAND_REPORT_VIEWS_H

#include "report/Report.h"

namespace cygnet {

/// Each view prints a blank line and then its tables.
class Views {
public:
  Views(const Profile &Run, const ReportOptions &Options, llvm::raw_ostream &OS)
      : Run(Run), Options(Options), OS(OS), Shown(matching(Options.Filter)) {}

  // In CallViews.cpp. A limit is the number of rows if the user gave none.
  void flat(size_t Limit, bool WithWaits);
  void perRank(size_t Limit);
  void tree();
  void callers();
  void roots(size_t Limit);

  // In ParallelViews.cpp.
  void locks(size_t Limit, bool WithPaths);
  void targets(size_t Limit);
  void deviceFunctions(size_t Limit);

  /// Marks the sites with exactly this name or, if there is none, those that
  /// contain \p Pattern or match it as a glob.
  std::vector<bool> named(llvm::StringRef Pattern) const;

private:
  std::vector<bool> matching(llvm::StringRef Pattern) const;
  /// The sites that have paths and pass the filter, in the chosen order.
  std::vector<SiteId> sortedSites() const;
  bool isBefore(const Figures &A, SiteId SiteA, const Figures &B, SiteId SiteB,
                SortKey Default) const;
  std::string name(SiteId Id) const;
  std::string callPath(PathId Id) const;
  Table table(Table::Row Headings, size_t Limit = 0) const {
    return {std::move(Headings), Options.Limit.value_or(Limit)};
  }
  void print(const Table &Rows, llvm::StringRef IfEmpty,
             llvm::StringRef Title = "");

  const Profile &Run;
  const ReportOptions &Options;
  llvm::raw_ostream &OS;
  std::vector<bool> Shown;
};

} // namespace cygnet

#endif // CYGNET_COMMAND_REPORT_VIEWS_H
