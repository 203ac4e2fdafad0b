//===- Recording.cpp - Starting, stopping and resetting -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/Recording.h"
#include "host/Rows.h"

namespace cygnet::runtime {

bool IsRecording = true;

void setRecording(bool On) {
  if (On == IsRecording)
    return;
  publish(IsRecording, On);
  // The same step turns either meaning of the mark into the other.
  for (Node *Each = firstNode(); Each; Each = readShared(Each->Next))
    Each->CallsMark = countCalls(*Each) - Each->CallsMark;
}

void forgetRecorded() {
  for (Node *Each = firstNode(); Each; Each = readShared(Each->Next)) {
    Each->CallsMark = IsRecording ? countCalls(*Each) : 0;
    Each->SelfNs = 0;
    Each->Samples = 0;
    if (DetailedNode *Detailed = detailsOf(*Each)) {
      Detailed->Counts = {};
      Detailed->Countdown = 0;
    }
  }
}

uint64_t recordedCalls(const Node &Any) {
  return IsRecording ? countCalls(Any) - Any.CallsMark : Any.CallsMark;
}

} // namespace cygnet::runtime
