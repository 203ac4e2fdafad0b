//===- ScreenOptions.h - The options of all text reports ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_SUBCOMMANDS_SCREENOPTIONS_H
#define CYGNET_COMMAND_SUBCOMMANDS_SCREENOPTIONS_H

#include "text/Screen.h"
#include "llvm/Support/CommandLine.h"

namespace cygnet {

class ScreenOptions {
public:
  ScreenOptions(const llvm::cl::sub &InCommand,
                const llvm::cl::cat &InCategory);

  /// Returns the settings for text that goes to \p OutputPath.
  ScreenSettings settings(llvm::StringRef OutputPath) const;
  bool choosesText() const { return !Columns.empty() || Method; }

private:
  llvm::cl::list<std::string> Columns;
  llvm::cl::opt<bool> FullNames, Method;
};

} // namespace cygnet

#endif // CYGNET_COMMAND_SUBCOMMANDS_SCREENOPTIONS_H
