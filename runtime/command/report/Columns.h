//===- Columns.h - The columns of figures in a table ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_REPORT_COLUMNS_H
#define CYGNET_COMMAND_REPORT_COLUMNS_H

#include "profile/Profile.h"
#include "report/Table.h"

namespace cygnet {

/// Each can be shown for any Figures. Columns.cpp has their headings.
enum class Column : uint8_t {
  Calls,
  Self,
  SelfShare,
  Total,
  TotalShare,
  Cpu,
  CpuShare,
  CpuError,
  TotalCpu,
  TotalCpuShare,
  OffCpu,
  OffCpuShare,
  OffCpuError,
  TotalOffCpu,
  Ready,
  TotalReady,
  Bytes,
  IdleBlame,
  TotalIdleBlame,
};
using Columns = llvm::SmallVector<Column, 12>;

/// Appends a heading for each of \p Shown to \p Row, and then \p NameHeading.
Table::Row withHeadings(Table::Row Row, llvm::ArrayRef<Column> Shown,
                        llvm::StringRef NameHeading);

/// Appends a cell for each of \p Shown to \p Row, and then \p Name. Shares are
/// of \p Whole.
Table::Row withCells(Table::Row Row, llvm::ArrayRef<Column> Shown,
                     const Figures &Part, const Metrics &Whole,
                     std::string Name);

} // namespace cygnet

#endif // CYGNET_COMMAND_REPORT_COLUMNS_H
