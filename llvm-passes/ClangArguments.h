//===- ClangArguments.h - Clang's arguments, without its frontend ---------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A pass cannot see Clang's options, so these functions read the command line
// of the process.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_CLANGARGUMENTS_H
#define CYGNET_CLANGARGUMENTS_H

#include <string>
#include <vector>

namespace cygnet {

/// Only `-fplugin=cygnet-clang-N.so` makes Clang obey lists. This warns if the
/// arguments have a list or an option for Cygnet, but do not load that plugin.
void warnOfIgnoredLists();

/// Returns Cygnet's options if the arguments ask for a profile of a file of IR,
/// for which Clang runs no frontend plugin. Returns none in the second step of
/// a split compile, whose first step has made the plans.
std::vector<std::string> findOptionsForIR();

} // namespace cygnet

#endif // CYGNET_CLANGARGUMENTS_H
