//===- Exponents.h - How each function grows over several runs ------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A figure that is proportional to size^E has the *exponent* E: 1 for linear
// growth, 2 for quadratic, and -1 for work that more ranks share out perfectly.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_SCALE_EXPONENTS_H
#define CYGNET_COMMAND_SCALE_EXPONENTS_H

#include "model/Profile.h"

namespace cygnet {

struct SizedRun {
  double Size = 0;
  Profile Figures;
};

/// The figures by which a function can grow.
enum class Measure : uint8_t { Work, Calls, Time };
inline constexpr Measure AllMeasures[] = {Measure::Work, Measure::Calls,
                                          Measure::Time};

/// One measure of one function, in each run.
struct Series {
  /// These are of the rank that has most.
  std::vector<double> Values;
  /// The line through the logarithms needs two values above 0.
  std::optional<double> Exponent;
  /// This is at 95% confidence, and 0 for a count.
  double Error = 0;
};

struct Grower {
  std::string Name, Short;
  bool IsWait = false;
  std::array<Series, std::size(AllMeasures)> ByMeasure;
  /// The measure that says best how its cost grows, which has an exponent.
  Measure Chief = Measure::Calls;
  /// Its share of a rank's time in the largest run, or of its work if that is
  /// more. Without either, it is the share of calls.
  double Share = 0;
  /// It has a notable share, or will have one soon.
  bool Matters = false;

  const Series &by(Measure Kind) const {
    return ByMeasure[static_cast<size_t>(Kind)];
  }
  double exponent() const { return *by(Chief).Exponent; }
};

/// \p Runs are ordered by size. Returns first the functions and regions that
/// matter, each with the fastest growing first. Fails if the runs are of
/// different programs.
llvm::Expected<std::vector<Grower>> findGrowers(llvm::ArrayRef<SizedRun> Runs);

} // namespace cygnet

#endif // CYGNET_COMMAND_SCALE_EXPONENTS_H
