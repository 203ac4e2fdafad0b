//===- RequestPool.h - The requests that have not ended -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A *handle* is a slot's number and generation, and no pointer. So a handle
// that is used after its request has ended, or that is no handle at all, does
// no harm.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_ENTRIES_REQUESTPOOL_H
#define CYGNET_HOST_ENTRIES_REQUESTPOOL_H

#include "host/entries/EntryCells.h"
#include "host/tree/Node.h"

namespace cygnet::runtime {

/// Any thread may change a request, so each field is Shared. Where threads
/// race, only that request's figures suffer.
struct Request {
  /// The upper half is the slot's generation, and the lower half the number of
  /// threads that run the request, or all ones in a free slot.
  Shared<uint64_t> State;
  /// The node on which it began, and the one that has its times. These differ
  /// only for a root. Both are null if it is not collected.
  Shared<Node *> Path, Timed;
  Shared<uint64_t> StartTsc, SuspendedCycles;
  /// When and where the last thread stopped running it.
  Shared<uint64_t> PausedAtTsc;
  Shared<Node *> PausedAt;
  /// The longest suspension so far.
  Shared<uint64_t> LongestStartTsc, LongestCycles;
  Shared<Node *> LongestAt;
  /// The slot gets this when a sample first falls in one of its requests.
  Shared<live::TimedEntry *> Samples;
  /// The slot gets this when one of its requests is first suspended in a
  /// region. A thread takes it out while it uses it.
  Shared<layout::ParkedRegions *> Parked;
  Shared<bool> HasSamples, AreSamplesInUse;
  Shared<uint32_t> NextFree;

  static constexpr uint64_t RunnerBits = UINT32_MAX;
};

/// Returns the handle of a new request that no thread runs, or 0 at the memory
/// limit. The caller sets its fields. If very many are open, one of those is
/// lost.
uint64_t takeRequest();

/// Returns null unless \p Handle is that of a request which has not ended.
Request *findRequest(uint64_t Handle);

/// Adds \p Change to the threads that run a request. Returns their earlier
/// number, or a negative one if it has ended.
int64_t changeRunners(Request &Changed, uint64_t Handle, int Change);

/// Ends a request, as changeRunners changes it. Its fields stay until
/// releaseRequest.
int64_t closeRequest(Request &Ended, uint64_t Handle);
void releaseRequest(Request &Ended, uint64_t Handle);

} // namespace cygnet::runtime

#endif // CYGNET_HOST_ENTRIES_REQUESTPOOL_H
