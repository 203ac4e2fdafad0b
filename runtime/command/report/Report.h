//===- Report.h - The text reports ----------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_REPORT_REPORT_H
#define CYGNET_COMMAND_REPORT_REPORT_H

#include "profile/Profile.h"
#include "report/Table.h"
#include "llvm/Support/Error.h"
#include <optional>

namespace cygnet {

enum class View : uint8_t { Flat, Tree, Roots, Locks, Device };
enum class SortKey : uint8_t { Self, Total, Calls, Name };

struct ReportOptions {
  /// With none of these and no Callers, the report is one screen.
  std::vector<View> Views;
  std::string Callers;
  std::string Filter;
  std::optional<SortKey> Sort;
  /// Rows of each table, or 0 for all.
  std::optional<size_t> Limit;
  /// Levels of the tree, or 0 for all.
  size_t Depth = 0;
  bool FullNames = false;
};

llvm::Error printReport(const Profile &Run, const ReportOptions &Options,
                        llvm::raw_ostream &OS);

} // namespace cygnet

#endif // CYGNET_COMMAND_REPORT_REPORT_H
