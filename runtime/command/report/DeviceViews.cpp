//===- DeviceViews.cpp - Target regions, kernels and device functions -----===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "report/Views.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cygnet {

static SampledTime durationOf(const Site &Row) {
  bool IsClocked =
      Row.Self[Metric::TimedLaunches] && Row.Kind != SiteKind::Kernel;
  return {Row.Self[Metric::DurationNs],
          IsClocked ? FewSamples : Row.Total.wall().Samples};
}

void Views::targets(size_t Limit) {
  using Form = Column::Form;
  constexpr Column To{"bytes_to", Form::Count, Metric::BytesToDevice},
      From{"bytes_from", Form::Count, Metric::BytesFromDevice};
  // Without OMPT's events, 0 bytes means that they are not known.
  Form OfBytes = Run.has(format::CaveatCode::NoTargetEvents) ? Form::CountOrNone
                                                             : Form::Count;
  Columns OfRegions(
      Run, {To.as(To.Heading, OfBytes), From.as(From.Heading, OfBytes)});
  if (Run.total()[Metric::HostLaunches])
    OfRegions.add({{"on_host", Form::Count, Metric::HostLaunches}});
  OfRegions.add({column::TotalCpu, column::TotalOffCpu});
  Columns OfKernels(Run, {To, From});

  Table Regions =
      table(OfRegions.headings("target region", {"launches", "time"}), Limit);
  Table Kernels = table({"launches", "time", "bytes_to", "bytes_from",
                         "on_device", "waited", "kernel"},
                        Limit);
  for (const SitePaths &Target : Run.costliest(format::isTarget)) {
    const Site &Row = Run.Sites[Target.Site];
    bool IsKernel = Row.Kind == SiteKind::Kernel;
    if (!PassesFilter[Target.Site])
      continue;
    (IsKernel ? Kernels : Regions).add([&] {
      Table::Row Cells =
          (IsKernel ? OfKernels : OfRegions)
              .cells(Row, nameCell(Target.Site),
                     {Cell::count(Row.calls()), Cell::time(durationOf(Row))});
      if (IsKernel)
        for (Metric Id : {Metric::TimedNs, Metric::WaitedForDeviceNs})
          Cells.insert(Cells.end() - 1, Row.Self[Metric::TimedLaunches]
                                            ? Cell::time(Row.Self[Id])
                                            : Cell::none());
      return Cells;
    });
  }
  show(std::move(Regions), "", "", {"total_cpu", "total_off_cpu"});
  show(std::move(Kernels), "",
       "Kernels: 'time' is the host's in the launch, and 'waited' its wait "
       "for the end");
}

void Views::deviceFunctions(size_t Limit) {
  struct DeviceRow : Figures {
    StringRef Device;
    SiteId Function;
  };
  std::vector<DeviceRow> Counts;
  for (const auto &[Key, Calls] : Run.DeviceCalls) {
    if (!PassesFilter[Key.second])
      continue;
    Counts.push_back({{}, Key.first, Key.second});
    Counts.back().Self[Metric::Calls] = Calls;
  }
  stable_sort(Counts, [&](const DeviceRow &Left, const DeviceRow &Right) {
    if (int Order = Left.Device.compare_numeric(Right.Device))
      return Order < 0;
    return isBefore(Left, Run.Sites[Left.Function].Label, Right,
                    Run.Sites[Right.Function].Label, SortKey::Calls);
  });

  Table Rows = table({"device", "calls", "function"}, Limit);
  for (const DeviceRow &Row : Counts)
    Rows.add([&]() -> Table::Row {
      return {Row.Device.str(), Cell::count(Row.calls()),
              nameCell(Row.Function)};
    });
  StringRef IfEmpty =
      "No device function was counted. Build with the option 'device=count'.";
  if (!Run.ThreadFilter.empty())
    IfEmpty =
        "Device functions belong to no thread, so --thread leaves them out.";
  else if (Run.total()[Metric::HostLaunches])
    IfEmpty =
        "No device function was counted, and target regions ran on the host.";
  else if (!Run.isComplete())
    IfEmpty = "No device function was counted; a run that did not end may lack "
              "its device counts.";
  show(std::move(Rows), IfEmpty,
       "Device functions, counted per GPU thread and before inlining");
}

} // namespace cygnet
