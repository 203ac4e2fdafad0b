//===- HiddenSites.h - Taking some nodes out of a process's paths ---------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The profile becomes what it would be if the hidden nodes had never been made.
// Their time goes to their callers, and their callees move up. With `qsort`
// hidden:
//
//   main > qsort > compare    becomes    main > compare
//   walk > qsort > walk       becomes    walk, as any direct recursion does
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_NARROW_HIDDENSITES_H
#define CYGNET_COMMAND_NARROW_HIDDENSITES_H

#include "read/Records.h"

namespace cygnet {

/// Takes out the sites that \p IsHidden accepts, and their paths. With
/// \p KeepsOutermost, a path stays if it has no caller to take its time.
void hideSites(Records &File,
               llvm::function_ref<bool(const format::Site &)> IsHidden,
               bool KeepsOutermost = false);

/// Adds each recursive call to the earlier path that it goes back to. A file
/// has such calls on paths of their own, and hiding a site can make more.
void mergeRecursiveCalls(Records &File);

/// Takes out the paths that have no figure in or beneath them.
void removeEmptyPaths(Records &File);

/// Where a library call went to a function with a probe of its own, leaves only
/// that function, which gets the call's bytes.
void hideCallsOfProbedFunctions(Records &File);

} // namespace cygnet

#endif // CYGNET_COMMAND_NARROW_HIDDENSITES_H
