//===- ParallelViews.cpp - Locks, target regions and device functions -----===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "profile/Labels.h"
#include "profile/Words.h"
#include "report/Views.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cygnet {

static Table::Row lockHeadings(StringRef Last) {
  return {"set", "test_ok", "test_failed", "waited", "held", Last.str()};
}

static Table::Row lockCells(const LockUse &Use, Time Waited, std::string Name) {
  return {utostr(Use.Set),  utostr(Use.TestOk), utostr(Use.TestFailed),
          showTime(Waited), showNs(Use.HeldNs), std::move(Name)};
}

static Table::Row prepend(StringRef Cell, Table::Row Rest) {
  Rest.insert(Rest.begin(), Cell.str());
  return Rest;
}

void Views::locks(size_t Limit, bool WithPaths) {
  std::vector<LockTotals> All = Run.locks();
  erase_if(All, [&](const LockTotals &Lock) { return !Shown[Lock.Site]; });
  if (Options.Sort)
    stable_sort(All, [&](const LockTotals &A, const LockTotals &B) {
      return isBefore(Run.Sites[A.Site], A.Site, Run.Sites[B.Site], B.Site,
                      SortKey::Self);
    });

  Table Rows = table(prepend("kind", lockHeadings("lock")), Limit);
  std::vector<const LockTotals *> Listed;
  for (const LockTotals &Lock : All)
    Rows.add([&] {
      const Site &Where = Run.Sites[Lock.Site];
      Listed.push_back(&Lock);
      return prepend(kindName(Where.Kind),
                     lockCells(Lock.Use, Where.Self, name(Lock.Site)));
    });
  print(Rows, "No OpenMP lock, 'critical' or 'ordered' was recorded.");
  if (!WithPaths)
    return;

  for (const LockTotals *Lock : Listed) {
    Table Paths = table(lockHeadings("path"));
    for (PathId Id : Lock->Paths)
      Paths.add([&] {
        return lockCells(Run.Tree.Locks.at(Id), Run.Tree[Id].Self,
                         callPath(Run.Tree[Id].Parent));
      });
    print(Paths, "", "Paths that waited for and held " + name(Lock->Site));
  }
}

void Views::targets(size_t Limit) {
  Table Rows = table(
      {"launches", "time", "bytes_to", "bytes_from", "target region"}, Limit);
  for (const TargetTotals &Target : Run.targets())
    if (Shown[Target.Site])
      Rows.add([&]() -> Table::Row {
        const Site &Where = Run.Sites[Target.Site];
        return {utostr(Where.Calls), showTime(Where.Total),
                utostr(Target.Bytes.ToDevice), utostr(Target.Bytes.FromDevice),
                name(Target.Site)};
      });
  print(Rows, "");
}

void Views::deviceFunctions(size_t Limit) {
  struct Count {
    StringRef Device;
    SiteId Function;
    uint64_t Calls;
  };
  std::vector<Count> All;
  for (const auto &[Key, Calls] : Run.DeviceCalls)
    if (Shown[Key.second])
      All.push_back({Key.first, Key.second, Calls});
  stable_sort(All, [&](const Count &A, const Count &B) {
    if (int Order = A.Device.compare_numeric(B.Device))
      return Order < 0;
    return isBefore({A.Calls}, A.Function, {B.Calls}, B.Function,
                    SortKey::Calls);
  });

  Table Rows = table({"device", "calls", "function"}, Limit);
  for (const Count &One : All)
    Rows.add([&]() -> Table::Row {
      return {One.Device.str(), utostr(One.Calls), name(One.Function)};
    });
  print(Rows,
        Run.isComplete()
            ? "No device function was counted. Build with the option "
              "'device=count'."
            : "No device function was counted; a run that did not end may lack "
              "its device counts.",
        "Device functions, counted per GPU thread and before inlining");
}

} // namespace cygnet
