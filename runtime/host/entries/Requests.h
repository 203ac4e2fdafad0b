//===- Requests.h - Entries that threads take turns to run ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A request is a node on the path that began it. Each thread that resumes it
// moves to its own copy of that path, and back when it suspends the request:
//
//   thread 1   begin ... suspend                            main > accept > GET
//   thread 2                      resume ... end            main > accept > GET
//              |-- running --|-- suspended --|-- running --|
//
// It is suspended while no thread runs it.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_ENTRIES_REQUESTS_H
#define CYGNET_HOST_ENTRIES_REQUESTS_H

#include "host/entries/OpenEntries.h"

namespace cygnet::runtime {

/// Counts an entry of \p Site, which is a request or a root, and returns its
/// handle or 0. No thread runs it yet, which is a suspension unless it \p
/// IsRunAtOnce.
uint64_t createRequest(const layout::Site &Site, bool IsRunAtOnce = true);

/// Makes the calling thread run a request, if that has not ended, and moves it
/// to the request's node or else to \p At. This pushes an entry in any case,
/// for which \p Open must have room.
void startRunning(OpenEntries &Open, uint64_t Handle, EntryKind Kind,
                  Node *At = nullptr);

/// Says that the calling thread has stopped running the request of \p Ran,
/// which it did at \p Place.
void stopRunning(const OpenEntry &Ran, Node *Place);

/// Ends a request. \p Ran is the calling thread's run of it, if it has one.
void endRequest(uint64_t Handle, const OpenEntry *Ran);

} // namespace cygnet::runtime

#endif // CYGNET_HOST_ENTRIES_REQUESTS_H
