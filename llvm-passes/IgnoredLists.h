//===- IgnoredLists.h - A warning for a wrongly loaded plugin -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Only `-fplugin=cygnet-clang-N.so` makes Clang obey lists. With the other
// library, or with `-fpass-plugin` alone, Clang builds the program as if there
// were no list. A pass cannot see Clang's options, so this reads the arguments
// of the process.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_IGNOREDLISTS_H
#define CYGNET_IGNOREDLISTS_H

namespace cygnet {

/// Warns if this process is a Clang whose arguments have a list or an option
/// for Cygnet, but do not load the plugin that would obey it.
void warnOfIgnoredLists();

} // namespace cygnet

#endif // CYGNET_IGNOREDLISTS_H
