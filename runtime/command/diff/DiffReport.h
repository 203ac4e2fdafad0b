//===- DiffReport.h - The words and tables of a diff ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_DIFF_DIFFREPORT_H
#define CYGNET_COMMAND_DIFF_DIFFREPORT_H

#include "diff/Causes.h"
#include "diff/Gate.h"
#include "text/Screen.h"

namespace cygnet {

struct DiffOptions {
  /// Rows of each table, or 0 for all.
  size_t Limit = 0;
  bool FullNames = false;
  /// The limit of the gate, in percent.
  std::optional<double> FailOver = {};
};

/// The content of a diff, which both the text and the HTML page show.
struct DiffReport {
  std::optional<GateVerdict> Gate;
  std::vector<std::string> Heading, Notes;
  std::vector<Block> Tables;
  std::vector<std::string> Method;

  llvm::Error print(Screen &Out) const;
  /// Prints GitHub's Markdown, with all tables but the first folded.
  void printMarkdown(llvm::raw_ostream &OS) const;
};

DiffReport describeDiff(const Diff &Both, const DiffOptions &Options);

} // namespace cygnet

#endif // CYGNET_COMMAND_DIFF_DIFFREPORT_H
