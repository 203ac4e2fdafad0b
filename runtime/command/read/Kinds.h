//===- Kinds.h - What the command knows of each kind of site --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Narrowing, merging, diffs and suggestions ask this table, and name no kind.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_READ_KINDS_H
#define CYGNET_COMMAND_READ_KINDS_H

#include "cygnet/SiteKinds.h"
#include "llvm/ADT/StringRef.h"
#include <array>

namespace cygnet {

using format::SiteKind;

enum KindTrait : uint8_t {
  /// Code calls the site by its name, which is also its label.
  Callable = 1,
  /// The site is known by its name alone, so all its overloads and bindings
  /// are one site.
  KnownByName = 2,
  /// An export has such sites only with `--library`.
  Detail = 4,
  /// Advice counts the site's time for its caller, which is the code that the
  /// user can change.
  WorksForCaller = 8,
  /// The site is known from samples alone, and so has time but no calls.
  Uncounted = 16,
};

struct KindInfo {
  SiteKind Kind;
  /// One word, for tables and the JSON export.
  llvm::StringRef Name;
  /// The part of a report's heading that has the site's self time.
  llvm::StringRef Activity;
  unsigned Traits = 0;
  /// If this is not empty, a suggested list keeps each path to such a site, and
  /// gives this as the reason.
  llvm::StringRef WhyKept = "";
};

namespace kinds {
inline constexpr llvm::StringRef OwnCode = "in the program's code",
                                 InLibraries = "in library calls",
                                 LockWait = "waiting for locks",
                                 ToLock = "on the path to a lock",
                                 ToTarget = "on the path to a target region";
inline constexpr unsigned OfLibraryCall =
    Callable | KnownByName | Detail | WorksForCaller;
inline constexpr unsigned OfFrame = Uncounted | WorksForCaller;

/// A report's heading has the activities in the order of this table.
inline constexpr KindInfo Table[] = {
    {SiteKind::Function, "function", OwnCode, Callable},
    {SiteKind::Parallel, "parallel", OwnCode},
    {SiteKind::Teams, "teams", OwnCode},
    {SiteKind::Task, "task", OwnCode},
    {SiteKind::Target, "target", OwnCode, 0, ToTarget},
    {SiteKind::TargetData, "target_data", OwnCode, 0, ToTarget},
    {SiteKind::Kernel, "kernel", OwnCode, Detail, "on the path to a kernel"},
    {SiteKind::Region, "region", OwnCode, Callable},
    {SiteKind::Request, "request", OwnCode, Callable},
    {SiteKind::Folded, "folded", OwnCode},
    {SiteKind::Unprobed, "sampled", OwnCode, Callable | OfFrame},
    {SiteKind::Line, "sampled", OwnCode, OfFrame},
    {SiteKind::Unsampled, "sampled", OwnCode, OfFrame},
    {SiteKind::Library, "library", InLibraries, OfLibraryCall},
    {SiteKind::InLibrary, "sampled", InLibraries, Callable | OfFrame},
    {SiteKind::Mpi, "library", "in MPI", OfLibraryCall},
    {SiteKind::MpiWait, "library", "in MPI", OfLibraryCall},
    {SiteKind::LibraryWait, "library", "waiting in libraries", OfLibraryCall},
    {SiteKind::BarrierWait, "barrier_wait", "waiting at barriers"},
    {SiteKind::TaskWait, "task_wait", "waiting for tasks"},
    {SiteKind::Lock, "lock", LockWait, 0, ToLock},
    {SiteKind::NestLock, "nest_lock", LockWait, 0, ToLock},
    {SiteKind::Critical, "critical", LockWait, 0, ToLock},
    {SiteKind::Ordered, "ordered", LockWait, 0, ToLock},
    {SiteKind::Mutex, "mutex", LockWait, Detail},
    {SiteKind::ReadWriteLock, "mutex", LockWait, Detail},
    {SiteKind::Idle, "idle", "idle"},
    {SiteKind::Outside, "outside", "outside profiled code", Uncounted},
    {SiteKind::Probes, "probes", "in probes", OfFrame}};

inline constexpr auto ByKind = [] {
  std::array<const KindInfo *, std::size(Table)> Rows = {};
  for (const KindInfo &Row : Table)
    Rows[static_cast<size_t>(Row.Kind)] = &Row;
  return Rows;
}();
static_assert(ByKind.size() ==
              static_cast<size_t>(SiteKind::LastOfCommand) + 1);
} // namespace kinds

constexpr const KindInfo &infoOf(SiteKind Kind) {
  return *kinds::ByKind[static_cast<size_t>(Kind)];
}

constexpr bool hasTrait(SiteKind Kind, KindTrait Trait) {
  return infoOf(Kind).Traits & Trait;
}

/// Whether a site of this kind that has a Symbol is a function with a probe.
constexpr bool mayBeFunction(SiteKind Kind) {
  return Kind == SiteKind::Function || format::isRegionOrRequest(Kind);
}

} // namespace cygnet

#endif // CYGNET_COMMAND_READ_KINDS_H
