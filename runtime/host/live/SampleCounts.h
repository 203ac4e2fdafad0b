//===- SampleCounts.h - The samples that fell on one path -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_LIVE_SAMPLECOUNTS_H
#define CYGNET_HOST_LIVE_SAMPLECOUNTS_H

#include "cygnet/Format.h"
#include "host/base/Shared.h"

namespace cygnet::runtime {

using format::SampleKind;

/// One or more samples of one kind. A tick weighs 1, and any other sample
/// weighs the nanoseconds that it stands for.
struct Sample {
  SampleKind Kind;
  uint64_t Weight;
  uint32_t Count = 1;
  /// The stretch of the run that the sample stands for. A LengthNs of 0 means
  /// the weight, and an EndNs of 0 means the present.
  uint64_t LengthNs = 0, EndNs = 0;
};

/// The thread's signal handler and the observer both add to these, and a reset
/// may come at any moment, so each change is atomic.
class SampleCounts {
public:
  void add(Sample Taken) {
    Weights[static_cast<unsigned>(Taken.Kind)].add(Taken.Weight);
    Counts[static_cast<unsigned>(Taken.Kind)].add(Taken.Count);
  }

  /// Calls \p Visit with the sum of each kind that has any weight.
  template <typename Visitor> void forEachKind(Visitor Visit) const {
    for (unsigned Kind = 0; Kind < format::SampleKindCount; ++Kind)
      if (uint64_t Weight = Weights[Kind].load())
        Visit(
            Sample{static_cast<SampleKind>(Kind), Weight, Counts[Kind].load()});
  }

  bool empty() const {
    bool IsEmpty = true;
    forEachKind([&](Sample) { IsEmpty = false; });
    return IsEmpty;
  }

  void clear() {
    forEachKind([&](Sample Sum) {
      Weights[static_cast<unsigned>(Sum.Kind)].store(0);
      Counts[static_cast<unsigned>(Sum.Kind)].store(0);
    });
  }

private:
  Shared<uint64_t> Weights[format::SampleKindCount];
  Shared<uint32_t> Counts[format::SampleKindCount];
};

} // namespace cygnet::runtime

#endif // CYGNET_HOST_LIVE_SAMPLECOUNTS_H
