//===- Formatting.cpp - Figures as people read them -----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "text/Formatting.h"
#include "cygnet/Saturating.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"
#include <cmath>

using namespace llvm;

namespace cygnet {

std::string showNs(double Ns) {
  if (Ns < 999.5)
    return Ns == 0 ? "0" : formatv("{0:f0}ns", Ns).str();
  if (Ns < 999.95e3)
    return formatv("{0:f1}us", Ns / 1e3);
  if (Ns < 999.95e6)
    return formatv("{0:f1}ms", Ns / 1e6);
  return formatv("{0:f2}s", Ns / 1e9);
}

std::string showTime(SampledTime Time) {
  return (Time.Samples < FewSamples ? "~" : "") + showNs(Time.Ns);
}

std::string showMoment(uint64_t Ns) { return formatv("{0:f3}s", Ns / 1e9); }

std::string showMean(double Count) {
  if (Count >= 1000 || Count == std::floor(Count))
    return formatv("{0:f0}", Count);
  // This gives four significant digits.
  int Decimals = 3 - static_cast<int>(std::floor(std::log10(Count)));
  std::string Text;
  raw_string_ostream(Text) << llvm::format("%.*f", Decimals, Count);
  return StringRef(Text).rtrim('0').rtrim('.').str();
}

std::string showBytes(double Bytes) {
  if (Bytes < 999.5)
    return formatv("{0:f0}B", Bytes);
  StringRef Prefixes = "kMGTPE";
  while ((Bytes /= 1000) >= 999.95 && Prefixes.size() > 1)
    Prefixes = Prefixes.drop_front();
  return formatv("{0:f1}{1}B", Bytes, Prefixes.front());
}

std::string showShare(double Part, double Whole) {
  return formatv("{0:f1}%", Whole > 0 ? 100 * Part / Whole : 0);
}

uint64_t largestBiasNs(SampledTime Part, SampledTime Whole) {
  return std::max(Part.DoubtfulNs,
                  lessOrZero(Whole.DoubtfulNs, Part.DoubtfulNs));
}

uint64_t varianceOfBound(double Ns) {
  return std::min(std::pow(Ns / 1e3 / 1.96, 2), 0x1p63);
}

double boundOfVariance(uint64_t Variance) {
  return 1e3 * 1.96 * std::sqrt(Variance);
}

std::optional<double> shareError(SampledTime Part, SampledTime Whole) {
  if (!Whole.Samples || !Whole.Ns)
    return std::nullopt;
  double Share = std::min(double(Part.Ns) / Whole.Ns, 1.0);
  double Binomial =
      Share * Share * (1 - Share) / std::max<double>(Part.Samples, 1);
  double Split = 1e6 * Part.SplitVariance / Whole.Ns / Whole.Ns;
  // The binomial error is 0 for a part with none or all of the samples. There
  // the statistical rule of three gives the bound.
  // With few samples the true share lies further towards a half, as in Wilson's
  // interval.
  double Skew = 1.96 * 1.96 * std::abs(0.5 - Share) / Whole.Samples;
  double Error =
      std::max(1.96 * std::sqrt(Binomial + Split) + Skew, 3.0 / Whole.Samples) +
      double(largestBiasNs(Part, Whole)) / Whole.Ns;
  return 100 * std::min(Error, 1.0);
}

std::string counted(uint64_t Count, StringRef Singular, StringRef Plural) {
  if (Count == 1)
    return "1 " + Singular.str();
  return utostr(Count) + " " +
         (Plural.empty() ? (Singular + "s").str() : Plural.str());
}

std::string firstFew(ArrayRef<std::string> Items) {
  constexpr size_t Shown = 4;
  std::string Text = join(Items.take_front(Shown), ", ");
  if (Items.size() > Shown)
    Text += " and " + utostr(Items.size() - Shown) + " more";
  return Text;
}

} // namespace cygnet
