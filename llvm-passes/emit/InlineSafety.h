//===- InlineSafety.h - Probes in functions that must be inlined ----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Some functions compile or link only because every call to them is inlined;
// see facts/InlineOnly.h. A probe must neither take their address nor make them
// too costly to inline.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_EMIT_INLINESAFETY_H
#define CYGNET_EMIT_INLINESAFETY_H

#include "llvm/IR/Function.h"

namespace cygnet {

/// Adds an empty function named `SYMBOL.inline` or `SYMBOL.kernel`. Hooks get
/// its address in place of that of \p F.
llvm::Function &createStandIn(llvm::Function &F);

/// Makes \p F, whose real definition is in another file, private to this one.
/// Returns a weak declaration of the real one, which is null if it is missing.
llvm::Function &referWeaklyToLinkedCopy(llvm::Function &F);

/// Raises the inliner's threshold for \p F by more than its probe costs.
void raiseInlineThreshold(llvm::Function &F, unsigned ProbeInstructions);

} // namespace cygnet

#endif // CYGNET_EMIT_INLINESAFETY_H
