//===- Columns.h - The figures that a table can show ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_REPORT_COLUMNS_H
#define CYGNET_COMMAND_REPORT_COLUMNS_H

#include "model/Profile.h"
#include "text/Table.h"

namespace cygnet {

/// A column that can be shown for any Figures.
struct Column {
  enum class Form : uint8_t {
    Count,
    CountOrNone,
    UsedBytes,
    Size,
    Time,
    Share,
    Error
  };

  llvm::StringRef Heading;
  Form Shown;
  /// The column is left out of a profile that lacks this metric.
  Metric Id;
  /// If set, this returns the column's time with its samples, in place of the
  /// plain value of the metric Id.
  SampledTime (*TimeOf)(const Metrics &) = nullptr;
  Metrics Figures::*Part = &Figures::Self;

  constexpr Column as(llvm::StringRef OtherHeading,
                      Form OtherForm = Form::Time) const {
    return {OtherHeading, OtherForm, Id, TimeOf, Part};
  }
  constexpr Column total(llvm::StringRef OtherHeading) const {
    return {OtherHeading, Shown, Id, TimeOf, &Figures::Total};
  }
};

namespace column {
using Form = Column::Form;
inline constexpr Column Calls{"calls", Form::Count, Metric::Calls};
inline constexpr Column Bytes{"bytes", Form::UsedBytes, Metric::Bytes};
inline constexpr Column Sent{"sent", Form::CountOrNone, Metric::SentBytes};
inline constexpr Column Received{"received", Form::CountOrNone,
                                 Metric::ReceivedBytes};
inline constexpr Column Work{"work", Form::CountOrNone, Metric::Work};
inline constexpr Column WorkShare = Work.as("work%", Form::Share);
inline constexpr Column TotalWork = Work.total("total_work");

inline constexpr Column Allocations{"allocations", Form::Count,
                                    Metric::Allocations};
inline constexpr Column Allocated{"allocated", Form::Size,
                                  Metric::AllocatedBytes};
inline constexpr Column Peak{"peak", Form::Size, Metric::PeakBytes};
inline constexpr Column TotalPeak = Peak.total("total_peak");
inline constexpr Column Live{"live", Form::Size, Metric::LiveBytes};
inline constexpr Column TotalLive = Live.total("total_live");
inline constexpr Column LiveBlocks{"blocks", Form::Count, Metric::LiveBlocks};
inline constexpr Column Mapped{"mapped", Form::Size, Metric::MappedBytes};
inline constexpr Column MostMapped{"most", Form::Size, Metric::MostMappedBytes};

inline constexpr Column Self{
    "self", Form::Time, Metric::WallNs,
    [](const Metrics &Values) { return Values.wall(); }};
inline constexpr Column SelfShare = Self.as("self%", Form::Share);
inline constexpr Column Total = Self.total("total");
inline constexpr Column TotalShare = SelfShare.total("total%");

inline constexpr Column Cpu{"cpu", Form::Time, Metric::CpuNs,
                            [](const Metrics &Values) { return Values.cpu(); }};
inline constexpr Column CpuShare = Cpu.as("cpu%", Form::Share);
inline constexpr Column CpuError = Cpu.as("error", Form::Error);
inline constexpr Column TotalCpu = Cpu.total("total_cpu");
inline constexpr Column TotalCpuShare = CpuShare.total("total_cpu%");

inline constexpr Column OffCpu{
    "off_cpu", Form::Time, Metric::CpuNs,
    [](const Metrics &Values) { return Values.offCpu(); }};
inline constexpr Column OffCpuShare = OffCpu.as("off_cpu%", Form::Share);
inline constexpr Column OffCpuError = OffCpu.as("error", Form::Error);
inline constexpr Column TotalOffCpu = OffCpu.total("total_off_cpu");

inline constexpr Column Ready{
    "ready", Form::Time, Metric::ReadyNs, [](const Metrics &Values) {
      return SampledTime{Values[Metric::ReadyNs], Values.offCpu().Samples};
    }};
inline constexpr Column TotalReady = Ready.total("total_ready");

inline constexpr Column IdleBlame{
    "idle_blame", Form::Time, Metric::IdleBlameNs, [](const Metrics &Values) {
      return SampledTime{Values[Metric::IdleBlameNs], Values.wall().Samples};
    }};
inline constexpr Column TotalIdleBlame = IdleBlame.total("total_idle_blame");
} // namespace column

/// The columns of one table.
class Columns {
public:
  Columns(const Profile &Run, llvm::ArrayRef<Column> Wanted) : Run(&Run) {
    add(Wanted);
  }

  /// Adds those of \p Wanted whose metrics the profile has.
  void add(llvm::ArrayRef<Column> Wanted);

  /// Returns \p First, a heading for each column, and then \p Name.
  Table::Row headings(llvm::StringRef Name, Table::Row First = {}) const;

  /// Returns \p First, a cell of \p Part for each column, and then \p Name.
  /// Shares are of the whole profile.
  Table::Row cells(const Figures &Part, Cell Name, Table::Row First = {}) const;

private:
  const Profile *Run;
  llvm::SmallVector<Column, 12> Shown;
};

} // namespace cygnet

#endif // CYGNET_COMMAND_REPORT_COLUMNS_H
