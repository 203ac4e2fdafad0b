//===- ScaleReport.h - The words and tables of cygnet scale ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_SCALE_SCALEREPORT_H
#define CYGNET_COMMAND_SCALE_SCALEREPORT_H

#include "scale/Exponents.h"
#include "text/Screen.h"

namespace cygnet {

struct ScaleOptions {
  /// The runs' sizes are their numbers of ranks.
  bool IsByRanks = false;
  size_t Limit = 0;
  bool FullNames = false;
};

struct ScaleReport {
  ScaleReport(llvm::ArrayRef<SizedRun> Runs, llvm::ArrayRef<Grower> Growers,
              const ScaleOptions &Options);

  llvm::Error print(Screen &Out) const;

  std::string Title;
  std::vector<std::string> Findings, Notes;
  std::vector<Block> Tables;
  std::string Method;
};

llvm::StringRef nameOf(Measure Kind);
/// Returns text such as `2.00` or `-0.98`.
std::string showExponent(double Exponent);
std::string showSize(double Size);

/// Writes a page with \p Report and a plot of each of the first \p Growers.
void writeScalePage(const ScaleReport &Report, llvm::ArrayRef<SizedRun> Runs,
                    llvm::ArrayRef<Grower> Growers, llvm::raw_ostream &OS);

} // namespace cygnet

#endif // CYGNET_COMMAND_SCALE_SCALEREPORT_H
