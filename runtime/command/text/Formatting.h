//===- Formatting.h - Figures as people read them -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_TEXT_FORMATTING_H
#define CYGNET_COMMAND_TEXT_FORMATTING_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>

namespace cygnet {

/// A time that was estimated from samples, and the number that it rests on.
struct SampledTime {
  uint64_t Ns = 0;
  uint64_t Samples = 0;
  /// These are as in Metric, and 0 for any time but CPU time.
  uint64_t DoubtfulNs = 0, SplitVariance = 0;
};

/// A time with fewer samples than this may be off by more than a fifth.
inline constexpr uint64_t FewSamples = 25;

/// Returns text such as `12.3ms`, with no blank, so that it is one field of a
/// row.
std::string showNs(double Ns);
/// Like showNs, but puts `~` before a time that rests on few samples.
std::string showTime(SampledTime Time);
/// Returns text such as `12.345s`: a time since the start of the run, as
/// `--from` and `--to` take it.
std::string showMoment(uint64_t Ns);
/// Returns a count that may have a fraction, such as `1200`, `12.5` or
/// `0.00125`.
std::string showMean(double Count);
/// Returns text such as `512B` or `12.3MB`, in powers of 1000.
std::string showBytes(double Bytes);
/// Returns text such as `12.3%`.
std::string showShare(double Part, double Whole);
/// Returns how far biased samples may have moved \p Part. All the doubtful time
/// of \p Whole may belong to it, or none.
uint64_t largestBiasNs(SampledTime Part, SampledTime Whole);

/// Returns the Metric::SplitVariance that widens an error by \p Ns, and the
/// opposite.
uint64_t varianceOfBound(double Ns);
double boundOfVariance(uint64_t Variance);

/// Returns the percentage points by which the share of \p Part in \p Whole may
/// be off, with 95% confidence. Returns nothing if there are no samples at all.
std::optional<double> shareError(SampledTime Part, SampledTime Whole);

/// Returns text such as `1 thread` or `2 threads`.
std::string counted(uint64_t Count, llvm::StringRef Singular,
                    llvm::StringRef Plural = "");
/// Returns text such as `a, b, c, d and 5 more`.
std::string firstFew(llvm::ArrayRef<std::string> Items);

} // namespace cygnet

#endif // CYGNET_COMMAND_TEXT_FORMATTING_H
