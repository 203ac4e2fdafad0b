//===- Metrics.cpp - The figures that a path has --------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "read/Metrics.h"
#include <algorithm>

namespace cygnet {

SampledTime Metrics::wall() const {
  SampledTime Whole{(*this)[Metric::WallNs], (*this)[Metric::WallSamples]};
  if (!cpu().Ns || !offCpu().Ns)
    return Whole;
  auto Variance = [](SampledTime Part) {
    return double(Part.Ns) * Part.Ns / std::max<double>(Part.Samples, 1);
  };
  double Effective =
      double(Whole.Ns) * Whole.Ns / (Variance(cpu()) + Variance(offCpu()));
  if (Effective < Whole.Samples)
    Whole.Samples = Effective;
  return Whole;
}

void Metrics::scale(double Factor) {
  for (const MetricInfo &Info : MetricTable)
    if (uint64_t Value = std::as_const(*this)[Info.Id];
        Value && Info.Scale != Scaling::Never &&
        Info.Id != Metric::WallSamples && Info.Id != Metric::CpuSamples)
      (*this)[Info.Id] = toWhole(
          Value * Factor * (Info.Id == Metric::SplitVariance ? Factor : 1));
}

uint64_t Metrics::usedBytes() const {
  uint64_t Posted = (*this)[Metric::Bytes];
  uint64_t Moved = llvm::SaturatingAdd((*this)[Metric::SentBytes],
                                       (*this)[Metric::ReceivedBytes]);
  return Posted && Moved ? std::min(Posted, Moved) : std::max(Posted, Moved);
}

Metrics Metrics::heapState() const {
  Metrics State;
  for (const MetricInfo &Info : MetricTable)
    if (Info.Scale == Scaling::Never && (*this)[Info.Id])
      State[Info.Id] = (*this)[Info.Id];
  return State;
}

} // namespace cygnet
