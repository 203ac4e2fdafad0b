//===- QuietBlocks.h - The parts of a function without calls --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A block is *busy* if it calls, loops or is long, or lies between two such
// blocks. All others are *quiet*. So each call of a function runs quiet blocks,
// then perhaps busy ones, and then quiet ones again:
//
//   if (Size == Capacity)     quiet
//     grow();                 busy
//   Data[Size++] = Value;     quiet
//===----------------------------------------------------------------------===//

#ifndef CYGNET_FACTS_QUIETBLOCKS_H
#define CYGNET_FACTS_QUIETBLOCKS_H

#include "facts/ModuleFacts.h"

namespace cygnet {

QuietBlocks findQuietBlocks(llvm::Function &F);

} // namespace cygnet

#endif // CYGNET_FACTS_QUIETBLOCKS_H
