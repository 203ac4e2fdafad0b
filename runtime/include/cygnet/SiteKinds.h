//===- SiteKinds.h - What a node of a call tree can stand for -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Both compiled probes and stored profiles have these values, so none may
// change. A new one goes at the end.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_SITEKINDS_H
#define CYGNET_SITEKINDS_H

#include <stdint.h>

namespace cygnet::format {

/// What a node of the call tree stands for.
enum class SiteKind : uint8_t {
  Function,
  // These are code that was outlined from the function that the site names.
  Parallel,
  Teams,
  Task,
  Target,
  /// A `target data`, `enter data`, `exit data` or `update` directive.
  TargetData,
  // These are time in which the user's code does not run. They have no name.
  BarrierWait,
  TaskWait,
  Idle,
  // A path that ends in one of these took the lock; its self time is the wait.
  Lock,
  NestLock,
  Critical,
  Ordered,
  /// The parent of calls whose paths did not fit under CYGNET_MAX_MEMORY. Its
  /// own calls are those for which not even the function could be kept.
  Folded,
  // These are calls of a function that another file defines. LibraryWait and
  // MpiWait are the calls that block or poll.
  Library,
  LibraryWait,
  Mpi,
  MpiWait,
  // These are the locks of pthreads and C++. Their paths mean what those of
  // Lock do.
  Mutex,
  ReadWriteLock,
  /// The launch of a CUDA or HIP kernel.
  Kernel,
  // These are timed parts of the run. Each has the Name that the user gave it,
  // or the Symbol of a function that a `region:` rule names.
  Region,
  Request,
  Last = Request,

  // No file has the kinds below. The command makes them for time that is not a
  // probed function's own, so they have no calls.

  /// A function of the program's that was inlined or has no probe.
  Unprobed,
  /// A library, or a function inside one.
  InLibrary,
  Probes,
  /// The top of the time outside all probed functions or roots.
  Outside,
  /// A source line of the function above it.
  Line,
  /// Time that no sample has placed.
  Unsampled,
  LastOfCommand = Unsampled,
};

constexpr bool isMpi(SiteKind Kind) {
  return Kind == SiteKind::Mpi || Kind == SiteKind::MpiWait;
}

constexpr bool isLibraryCall(SiteKind Kind) {
  return Kind == SiteKind::Library || Kind == SiteKind::LibraryWait ||
         isMpi(Kind);
}

constexpr bool isThreadsLock(SiteKind Kind) {
  return Kind == SiteKind::Mutex || Kind == SiteKind::ReadWriteLock;
}

constexpr bool isHostRegion(SiteKind Kind) {
  return Kind == SiteKind::Parallel || Kind == SiteKind::Teams ||
         Kind == SiteKind::Task;
}

constexpr bool isRegionOrRequest(SiteKind Kind) {
  return Kind == SiteKind::Region || Kind == SiteKind::Request;
}

/// Whether such a site gives a device work or data.
constexpr bool isTarget(SiteKind Kind) {
  return Kind == SiteKind::Target || Kind == SiteKind::TargetData ||
         Kind == SiteKind::Kernel;
}

constexpr bool isLock(SiteKind Kind) {
  return Kind == SiteKind::Lock || Kind == SiteKind::NestLock ||
         Kind == SiteKind::Critical || Kind == SiteKind::Ordered ||
         isThreadsLock(Kind);
}

/// Whether self time at such a site is spent outside the user's code.
constexpr bool isWait(SiteKind Kind) {
  return Kind == SiteKind::BarrierWait || Kind == SiteKind::TaskWait ||
         Kind == SiteKind::Idle || Kind == SiteKind::LibraryWait ||
         Kind == SiteKind::MpiWait || isLock(Kind);
}

enum SiteFlags : uint8_t {
  /// The probe went in before inlining, so calls that were inlined count too.
  SiteBeforeInlining = 1,
  /// The site is a context root. Its path is always at the top of the tree.
  SiteRoot = 2,
  /// This copy of a root stands for a thread's first entry, which is often
  /// unlike the others.
  SiteFirstEntry = 4,
  /// This copy of a root has the time of the entries that were not collected.
  SiteUncollected = 8,
  /// The site is a function that allocates from the heap, or one that frees.
  /// What such a function asks of another beneath it is not counted again.
  SiteAllocates = 16,
  SiteFrees = 32,
  SiteOfAllocator = SiteAllocates | SiteFrees,
};

} // namespace cygnet::format

#endif // CYGNET_SITEKINDS_H
