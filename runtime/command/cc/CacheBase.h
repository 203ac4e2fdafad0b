//===- CacheBase.h - Lists under ccache's base folder ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_CC_CACHEBASE_H
#define CYGNET_COMMAND_CC_CACHEBASE_H

#include "cc/Compiler.h"

namespace cygnet {

/// Checkouts share a cache through ccache's `base_dir`, beneath which it makes
/// the paths of sources and headers relative. It does not know Cygnet's
/// options, so this does the same for the lists among them.
void makeListsRelativeForCcache(Request &Asked, const Compiler &Tool);

} // namespace cygnet

#endif // CYGNET_COMMAND_CC_CACHEBASE_H
