//===- LockViews.cpp - Locks, and the paths that took them ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "profile/Labels.h"
#include "report/Views.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cygnet {

static constexpr Column PartsOfWait[] = {Column::Cpu, Column::OffCpu,
                                         Column::Ready};

Table::Row Views::withLockHeadings(Table::Row Row, StringRef Name) const {
  append_range(Row,
               Table::Row{"set", "test_ok", "test_failed", "waited", "held"});
  Row = withHeadings(std::move(Row), ifCpuTime(PartsOfWait), Name);
  if (HasCpuTime)
    Row.insert(Row.end() - 1, "blamed");
  return Row;
}

Table::Row Views::withLockCells(Table::Row Row, const LockUse &Use,
                                const Figures &Waited, std::string Name) const {
  append_range(Row,
               Table::Row{utostr(Use.Set), utostr(Use.TestOk),
                          utostr(Use.TestFailed), showTime(Waited.Self.wall()),
                          showNs(Use.HeldNs)});
  Row = withCells(std::move(Row), ifCpuTime(PartsOfWait), Waited, Run.total(),
                  std::move(Name));
  if (HasCpuTime)
    Row.insert(Row.end() - 1, showNs(Use.BlamedNs));
  return Row;
}

void Views::locks(size_t Limit, bool WithPaths) {
  std::vector<LockTotals> Locks = Run.locks();
  erase_if(Locks,
           [&](const LockTotals &Lock) { return !PassesFilter[Lock.Site]; });
  if (Options.Sort)
    stable_sort(
        Locks, [&](const LockTotals &LeftLock, const LockTotals &RightLock) {
          const Site &Left = Run.Sites[LeftLock.Site];
          const Site &Right = Run.Sites[RightLock.Site];
          return isBefore(Left, Left.Label, Right, Right.Label, SortKey::Self);
        });

  Table Rows = table(withLockHeadings({"kind"}, "lock"), Limit);
  std::vector<const LockTotals *> Listed;
  for (const LockTotals &Lock : Locks)
    Rows.add([&] {
      const Site &Row = Run.Sites[Lock.Site];
      Listed.push_back(&Lock);
      return withLockCells({kindName(Row.Kind).str()}, Lock.Use, Row,
                           name(Lock.Site));
    });
  print(Rows, "No lock, mutex, 'critical' or 'ordered' was recorded.");
  mostBlamedHolder();
  if (!Listed.empty())
    noteUnknownHolder(*Listed.front());
  if (!WithPaths)
    return;

  for (const LockTotals *Lock : Listed) {
    Table Paths = table(withLockHeadings({}, "path"));
    for (PathId Id : Lock->Paths)
      Paths.add([&] {
        const Path &Row = Run.Tree[Id];
        return withLockCells({}, Run.Tree.Locks.at(Id), Row,
                             callPath(Row.Parent));
      });
    print(Paths, "", "Paths that waited for and held " + name(Lock->Site));
  }
}

/// A shorter wait is no cause for advice.
static uint64_t leastNotableNs(const Profile &Run) {
  return Run.total()[Metric::WallNs] / 200;
}

void Views::noteUnknownHolder(const LockTotals &Lock) {
  // A lock that is named by its place has its blame in the holder's row.
  uint64_t BlamedNs = 0;
  for (const LockUse &Use : make_second_range(Run.Tree.Locks))
    addTo(BlamedNs, Use.BlamedNs);
  uint64_t WaitedNs = Run.Sites[Lock.Site].Self[Metric::WallNs];
  if (!Run.Tree.Roots.empty() && HasCpuTime && WaitedNs > leastNotableNs(Run) &&
      BlamedNs < WaitedNs / 2)
    OS << "The holder of " << name(Lock.Site)
       << " is not known for most of the wait. Only calls beneath roots are "
          "collected, so add a root for the code that may hold it.\n";
}

void Views::mostBlamedHolder() {
  PathId Holder = Top;
  uint64_t MostNs = leastNotableNs(Run);
  for (const auto &[Id, Use] : Run.Tree.Locks)
    if (PassesFilter[Run.Tree[Id].Site] && Use.BlamedNs > MostNs)
      std::tie(Holder, MostNs) = std::pair(Id, Use.BlamedNs);
  if (Holder != Top)
    OS << "Others waited " << showNs(MostNs) << " while "
       << name(Run.Tree[Holder].Site) << " was held by "
       << callPath(Run.Tree[Holder].Parent) << '\n';
}

} // namespace cygnet
