//===- LockViews.cpp - Locks, and the paths that took them ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "model/Labels.h"
#include "report/Views.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cygnet {

static constexpr Column LockColumns[] = {
    {"set", Column::Form::Count, Metric::LockSets},
    {"test_ok", Column::Form::Count, Metric::LockTestsOk},
    {"test_failed", Column::Form::Count, Metric::LockTestsFailed},
    column::Self.as("waited"),
    {"held", Column::Form::Time, Metric::HeldNs},
    column::Cpu,
    column::OffCpu,
    column::Ready,
    {"blamed", Column::Form::Time, Metric::BlamedNs}};

std::vector<SitePaths> Views::sortedLocks() const {
  std::vector<SitePaths> Locks = Run.costliest(format::isLock);
  erase_if(Locks,
           [&](const SitePaths &Lock) { return !PassesFilter[Lock.Site]; });
  if (Options.Sort)
    stable_sort(
        Locks, [&](const SitePaths &LeftLock, const SitePaths &RightLock) {
          const Site &Left = Run.Sites[LeftLock.Site];
          const Site &Right = Run.Sites[RightLock.Site];
          return isBefore(Left, Left.Label, Right, Right.Label, SortKey::Self);
        });
  return Locks;
}

void Views::locks(size_t Limit, bool WithPaths) {
  std::vector<SitePaths> Locks = sortedLocks();
  Columns Shown(Run, LockColumns);
  Table Rows = table(Shown.headings("lock", {"kind"}), Limit);
  std::vector<const SitePaths *> Listed;
  for (const SitePaths &Lock : Locks)
    Rows.add([&] {
      const Site &Row = Run.Sites[Lock.Site];
      Listed.push_back(&Lock);
      return Shown.cells(Row, nameCell(Lock.Site),
                         {infoOf(Row.Kind).Name.str()});
    });
  print(std::move(Rows),
        "No lock, mutex, 'critical' or 'ordered' was recorded.");
  mostBlamedHolder();
  if (!Listed.empty())
    noteUnknownHolder(Listed.front()->Site);
  if (!WithPaths)
    return;

  for (const SitePaths *Lock : Listed) {
    Table Paths = table(Shown.headings("path"));
    for (PathId Id : Lock->Paths)
      Paths.add([&] {
        return Shown.cells(Run.Tree[Id], callPath(Run.Tree[Id].Parent));
      });
    print(Paths, "", "Paths that waited for and held " + name(Lock->Site));
  }
}

void Views::lockPaths(size_t Limit) {
  Columns Shown(Run, LockColumns);
  Table Rows = table(Shown.headings("path"), Limit);
  for (const SitePaths &Lock : sortedLocks())
    for (PathId Id : Lock.Paths)
      Rows.add([&] {
        return Shown.cells(Run.Tree[Id],
                           {Cell::Form::Site, callPath(Id), double(Lock.Site)});
      });
  print(std::move(Rows), "");
}

/// Returns the shortest wait for a lock that is worth a remark.
static uint64_t leastNotableNs(const Profile &Run) {
  return Run.total()[Metric::WallNs] / 200;
}

void Views::noteUnknownHolder(SiteId Lock) {
  // The blame of all locks is used, since a lock that is named by where it is
  // taken has its blame in the holder's row, and not in the waiter's.
  uint64_t BlamedNs = Run.total()[Metric::BlamedNs];
  uint64_t WaitedNs = Run.Sites[Lock].Self[Metric::WallNs];
  if (!Run.Tree.Roots.empty() && Run.has(Metric::BlamedNs) &&
      WaitedNs > leastNotableNs(Run) && BlamedNs < WaitedNs / 2)
    OS << "The holder of " << name(Lock)
       << " is not known for most of the wait. Only calls beneath roots are "
          "collected, so add a root for the code that may hold it.\n";
}

void Views::mostBlamedHolder() {
  PathId Holder = Top;
  uint64_t MostNs = leastNotableNs(Run);
  for (PathId Id = Top + 1; Id < Run.Tree.size(); ++Id)
    if (uint64_t Ns = Run.Tree[Id].Self[Metric::BlamedNs];
        Ns > MostNs && PassesFilter[Run.Tree[Id].Site])
      std::tie(Holder, MostNs) = std::pair(Id, Ns);
  if (Holder != Top)
    OS << "Others waited " << showNs(MostNs) << " while "
       << name(Run.Tree[Holder].Site) << " was held by "
       << callPath(Run.Tree[Holder].Parent)
       << (Run.Span ? ", in the whole run\n" : "\n");
}

} // namespace cygnet
