//===- Annexes.h - Further figures of a node ------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A node has calls and samples. Any other figure of it is in an *annex*: a
// child that stands for no call. So other nodes pay nothing for that figure.
//
// An annex holds the counters of one record of Format.h, or the samples of one
// role. For a record `Retries` with the fields Path and Count, a feature calls
//
//   count<&format::Retries::Count>(Path);
//
// and needs no more code. Saving, cygnet_stop, cygnet_reset, `fork` and the
// grouping of ended threads treat all annexes alike.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_TREE_ANNEXES_H
#define CYGNET_HOST_TREE_ANNEXES_H

#include "host/tree/Tree.h"

namespace cygnet::runtime {

/// Returns a counter of \p Path, or null at the memory limit. Only the thread
/// that owns the path may add to it.
inline Counter *findCounter(Node &Path, format::CounterId Id) {
  Node *Annex = findAnnex(Path, static_cast<uint8_t>(Id.Record));
  return Annex ? &Annex->counter(Id.Index) : nullptr;
}

/// Adds to the counter of \p Path that is saved as \p Field, whether or not the
/// profile is recording.
template <auto Field> void addToCounter(Node &Path, uint64_t Amount = 1) {
  constexpr format::CounterId Id(Field);
  if (Counter *Found = findCounter(Path, Id))
    Found->add(Amount);
}

/// Like addToCounter, but counts only while the profile is recording.
template <auto Field> void count(Node &Path, uint64_t Amount = 1) {
  if (IsRecording.load())
    addToCounter<Field>(Path, Amount);
}

/// Leaves the next call of \p Path out of a field whose role is SumWithCalls.
template <auto Field> void excludeCall(Node &Path) {
  count<Field>(Path, ~uint64_t{0});
}

/// Repeats on \p Path a sample that has fallen elsewhere.
inline void addSample(Node &Path, format::SampleRole Role, Sample Taken) {
  if (Node *Annex =
          findAnnex(Path, FirstSampleAnnex + static_cast<uint8_t>(Role)))
    addSample(*Annex, Taken);
}

} // namespace cygnet::runtime

#endif // CYGNET_HOST_TREE_ANNEXES_H
