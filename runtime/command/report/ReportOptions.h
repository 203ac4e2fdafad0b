//===- ReportOptions.h - What a text report is to show --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_REPORT_REPORTOPTIONS_H
#define CYGNET_COMMAND_REPORT_REPORTOPTIONS_H

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace cygnet {

enum class View : uint8_t {
  Flat,
  Tree,
  Roots,
  Locks,
  Device,
  Threads,
  Ranks,
  Library,
  Lines,
  Inverted,
  Slowest
};

/// No option selects TotalCpu: it is the default order of the tree.
enum class SortKey : uint8_t {
  Cpu,
  OffCpu,
  Self,
  Total,
  Calls,
  Name,
  TotalCpu
};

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
  std::vector<std::string> DebugFolders;
};

} // namespace cygnet

#endif // CYGNET_COMMAND_REPORT_REPORTOPTIONS_H
