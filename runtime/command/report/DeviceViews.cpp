//===- DeviceViews.cpp - Target regions, kernels and device functions -----===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "report/Views.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cygnet {

static std::string showDuration(const Site &Row, const DeviceUse &Use) {
  uint64_t Ns = Row.Self[Metric::DurationNs];
  bool IsClocked = Use.Timed && Row.Kind != SiteKind::Kernel;
  return IsClocked ? showNs(Ns) : showTime({Ns, Row.Total.wall().Samples});
}

void Views::targets(size_t Limit) {
  std::vector<TargetTotals> Targets = Run.targets();
  erase_if(Targets, [&](const TargetTotals &Target) {
    return !PassesFilter[Target.Site];
  });
  bool HasFallback = any_of(
      Targets, [](const TargetTotals &Target) { return Target.Use.OnHost; });
  bool HasBytes = !Run.has(format::CaveatCode::NoTargetEvents);
  Columns Shown = ifCpuTime({Column::TotalCpu, Column::TotalOffCpu});
  Table::Row Headings = {"launches", "time", "bytes_to", "bytes_from"};
  if (HasFallback)
    Headings.push_back("on_host");
  Table Regions = table(withHeadings(Headings, Shown, "target region"), Limit);
  Table Kernels = table({"launches", "time", "bytes_to", "bytes_from",
                         "on_device", "waited", "kernel"},
                        Limit);
  for (const TargetTotals &Target : Targets) {
    const Site &Row = Run.Sites[Target.Site];
    const DeviceUse &Use = Target.Use;
    bool IsKernel = Row.Kind == SiteKind::Kernel;
    (IsKernel ? Kernels : Regions).add([&] {
      Table::Row Cells = {
          utostr(Row.calls()),
          showDuration(Row, Use),
      };
      for (uint64_t Bytes : {Use.ToDevice, Use.FromDevice})
        Cells.push_back(Bytes || IsKernel || HasBytes ? utostr(Bytes) : "-");
      if (IsKernel)
        for (uint64_t Ns : {Use.TimedNs, Use.WaitedNs})
          Cells.push_back(Use.Timed ? showNs(Ns) : "-");
      else if (HasFallback)
        Cells.push_back(utostr(Use.OnHost));
      return withCells(std::move(Cells), IsKernel ? Columns() : Shown, Row,
                       Run.total(), name(Target.Site));
    });
  }
  print(Regions, "");
  print(Kernels, "",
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
      return {Row.Device.str(), utostr(Row.calls()), name(Row.Function)};
    });
  StringRef IfEmpty =
      "No device function was counted. Build with the option 'device=count'.";
  if (!Run.ThreadFilter.empty())
    IfEmpty =
        "Device functions belong to no thread, so --thread leaves them out.";
  else if (any_of(Run.targets(),
                  [](const TargetTotals &Target) { return Target.Use.OnHost; }))
    IfEmpty =
        "No device function was counted, and target regions ran on the host.";
  else if (!Run.isComplete())
    IfEmpty = "No device function was counted; a run that did not end may lack "
              "its device counts.";
  print(Rows, IfEmpty,
        "Device functions, counted per GPU thread and before inlining");
}

} // namespace cygnet
