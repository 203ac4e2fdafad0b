//===- ViewLists.h - Which tables each output has -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_REPORT_VIEWLISTS_H
#define CYGNET_COMMAND_REPORT_VIEWLISTS_H

#include "report/Views.h"

namespace cygnet {

/// Adds the hottest functions, and the first rows of each other view that has
/// any.
void addSummary(const Profile &Run, Views &Tables);

/// A view that a flag of `cygnet report` chooses.
struct View {
  llvm::StringRef Flag, Help;
  void (*Print)(Views &Tables);
  /// The profile must have this metric.
  Metric Needs = Metric::Calls;
};

llvm::ArrayRef<View> allViews();

struct PageSection {
  llvm::StringRef Id, Title;
  /// This is as in ReportOptions.
  std::optional<size_t> Limit;
  void (*Print)(Views &Tables);
};

/// A table of the page that may be very long has at most this many rows.
inline constexpr size_t MostPageRows = 500;

std::vector<PageSection> pageSections(const Profile &Run);

} // namespace cygnet

#endif // CYGNET_COMMAND_REPORT_VIEWLISTS_H
