//===- LockViews.cpp - Locks, and the paths that took them ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "model/Labels.h"
#include "report/Views.h"
#include "text/ShortNames.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cygnet {

static constexpr Column LockColumns[] = {
    {"locked", Column::Form::Count, Metric::LockSets},
    {"try_ok", Column::Form::Count, Metric::LockTestsOk},
    {"try_failed", Column::Form::Count, Metric::LockTestsFailed},
    column::Self.as("waited"),
    {"held", Column::Form::Time, Metric::HeldNs},
    column::Cpu,
    column::OffCpu,
    column::Ready,
    {"blamed", Column::Form::Time, Metric::BlamedNs}};

static ArrayRef<StringRef> minorOfLocks(const Profile &Run) {
  static constexpr StringRef Headings[] = {"cpu", "off_cpu", "ready", "try_ok",
                                           "try_failed"};
  bool HasTries =
      Run.total()[Metric::LockTestsOk] || Run.total()[Metric::LockTestsFailed];
  return ArrayRef(Headings).drop_back(HasTries ? 2 : 0);
}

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
  show(std::move(Rows), "No lock, mutex, 'critical' or 'ordered' was recorded.",
       "", minorOfLocks(Run));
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
    show(Paths, "", "Paths that waited for and held " + name(Lock->Site),
         minorOfLocks(Run));
  }
}

void Views::lockPaths(size_t Limit) {
  Columns Shown(Run, LockColumns);
  Table Rows = table(Shown.headings("path"), Limit);
  for (const SitePaths &Lock : sortedLocks())
    for (PathId Id : Lock.Paths)
      Rows.add([&] {
        // The function that took the lock comes first, as the one to change.
        constexpr size_t MostFrames = 4;
        std::vector<SiteId> Stack = Run.Tree.stack(Run.Tree[Id].Parent);
        SmallVector<StringRef> Names;
        for (SiteId Frame : reverse(ArrayRef(Stack).take_back(MostFrames)))
          Names.push_back(name(Frame));
        if (Stack.size() > MostFrames)
          Names.push_back("...");
        return Shown.cells(
            Run.Tree[Id],
            {Cell::Form::Site,
             (Stack.empty() ? callPath(Top) : join(Names, " < ")) + ": " +
                 name(Lock.Site),
             double(Stack.empty() ? Lock.Site : Stack.back())});
      });
  show(std::move(Rows), "", "", minorOfLocks(Run));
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
    say("The holder of " + name(Lock) +
        " is not known for most of the wait. Only calls beneath roots are "
        "collected, so add a root for the code that may hold it.");
}

void Views::mostBlamedHolder() {
  PathId Holder = Top;
  uint64_t MostNs = leastNotableNs(Run);
  for (PathId Id = Top + 1; Id < Run.Tree.size(); ++Id)
    if (uint64_t Ns = Run.Tree[Id].Self[Metric::BlamedNs];
        Ns > MostNs && PassesFilter[Run.Tree[Id].Site])
      std::tie(Holder, MostNs) = std::pair(Id, Ns);
  if (Holder != Top)
    say("Others waited " + showNs(MostNs) + " while " +
        name(Run.Tree[Holder].Site) + " was held by " +
        shortPath(callPath(Run.Tree[Holder].Parent),
                  Options.Text.FullNames ? SIZE_MAX : Options.Text.Width - 2) +
        (Run.Span ? ", in the whole run" : ""));
}

} // namespace cygnet
