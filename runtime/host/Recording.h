//===- Recording.h - Starting, stopping and resetting ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_RECORDING_H
#define CYGNET_HOST_RECORDING_H

#include "host/Tree.h"

namespace cygnet::runtime {

extern bool IsRecording;

inline bool isRecording() {
  return __atomic_load_n(&IsRecording, __ATOMIC_RELAXED);
}

/// Adds to a count that only the calling thread changes.
inline void record(uint64_t &Count, uint64_t Amount = 1) {
  if (isRecording())
    __atomic_store_n(&Count, Count + Amount, __ATOMIC_RELAXED);
}

// These need Output held, so that no file sees a change half made.
void setRecording(bool On);
void forgetRecorded();
uint64_t recordedCalls(const Node &Any);

} // namespace cygnet::runtime

#endif // CYGNET_HOST_RECORDING_H
