//===- TreeColumns.h - A call tree in the page's data ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_PAGE_TREECOLUMNS_H
#define CYGNET_COMMAND_PAGE_TREECOLUMNS_H

#include "model/Profile.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/JSON.h"

namespace cygnet {

/// Writes one value for each path, Top included. A column of zeros is left out,
/// and the page reads a missing column as zeros.
inline void writeColumn(llvm::json::OStream &Out, llvm::StringRef Key,
                        size_t Paths,
                        llvm::function_ref<int64_t(PathId)> ValueOf) {
  if (llvm::any_of(llvm::seq<PathId>(0, Paths), ValueOf))
    Out.attributeArray(Key, [&] {
      for (PathId Id = 0; Id < Paths; ++Id)
        Out.value(ValueOf(Id));
    });
}

/// Writes the parent and the site of each path.
inline void writeShape(llvm::json::OStream &Out, const CallTree &Tree) {
  Out.attribute("size", Tree.size());
  writeColumn(Out, "parent", Tree.size(),
              [&](PathId Id) { return Tree[Id].Parent; });
  writeColumn(Out, "function", Tree.size(),
              [&](PathId Id) { return Tree[Id].Site; });
}

} // namespace cygnet

#endif // CYGNET_COMMAND_PAGE_TREECOLUMNS_H
