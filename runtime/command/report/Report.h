//===- Report.h - The text reports ----------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_REPORT_REPORT_H
#define CYGNET_COMMAND_REPORT_REPORT_H

#include "model/SiteNames.h"
#include "text/Screen.h"

namespace cygnet {

struct View;

/// No option selects TotalCpu: it is the default order of the tree.
enum class SortKey : uint8_t {
  Cpu,
  OffCpu,
  Self,
  Total,
  Calls,
  Work,
  Bytes,
  Peak,
  Live,
  Name,
  TotalCpu
};

/// Returns the metric that \p Key orders by, if it is no time.
constexpr std::optional<Metric> countedBy(std::optional<SortKey> Key) {
  for (auto [Listed, Id] : {std::pair(SortKey::Work, Metric::Work),
                            {SortKey::Bytes, Metric::Bytes},
                            {SortKey::Peak, Metric::PeakBytes},
                            {SortKey::Live, Metric::LiveBytes}})
    if (Key == Listed)
      return Id;
  return std::nullopt;
}

struct ReportOptions {
  /// With none of these, and no Callers or Source, the report is one screen.
  std::vector<const View *> Views;
  std::string Callers;
  std::string Filter;
  std::optional<SortKey> Sort;
  /// Rows of each table, or 0 for all.
  std::optional<size_t> Limit;
  /// Levels of the tree, or callers in a row of the heap. 0 is the default.
  size_t Depth = 0;
  /// The functions whose source text is wanted.
  std::optional<std::string> Source = {};
  ScreenSettings Text = {};
  Iterations Per = {};
  /// The files and folders that the user has named, for the next command.
  std::vector<std::string> Inputs = {};
};

/// Returns the sentence that says what \p Per does to the figures of \p Run.
std::string describeIterations(const Profile &Run, const Iterations &Per);

llvm::Error printReport(const Profile &Run, const ReportOptions &Options,
                        llvm::raw_ostream &OS);

} // namespace cygnet

#endif // CYGNET_COMMAND_REPORT_REPORT_H
