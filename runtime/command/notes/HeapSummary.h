//===- HeapSummary.h - The figures of the whole heap, in words ------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_NOTES_HEAPSUMMARY_H
#define CYGNET_COMMAND_NOTES_HEAPSUMMARY_H

#include "model/Profile.h"

namespace cygnet {

/// Returns the sentence on the heap's peak, or nothing if it was not followed.
std::string describePeak(const Profile &Run);

/// Returns whether the processes have ended, so that their live blocks are
/// leaks.
bool showsLeaks(const Profile &Run);

/// Returns the sentences on allocations, and on what is still held.
std::vector<std::string> describeHeap(const Profile &Run);

} // namespace cygnet

#endif // CYGNET_COMMAND_NOTES_HEAPSUMMARY_H
