//===- HelperProbes.h - Probes that are calls of helpers ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A probe that inlining may still copy or make needless consists of calls of
// small helper functions, which cost the optimiser little and are easy to take
// out:
//
//   %rows = call @enter(@site, 224, 0x5EED)
//   ...
//   call @return(%parent)
//
// An *outlined* probe goes in before inlining, and so into each caller. After
// inlining, its calls are expanded.
//
// A *provisional* probe serves LTO, where the linker inlines too. A compile
// cannot know whether its linker will load the plugin. A linker that does so
// withdraws the calls before it optimises, and inserts real probes into the
// functions that are left. Any other inlines the helpers, and gets the probes
// of a build without LTO. With context roots, most functions jump to a probed
// copy (Roots.h). Only the test before that jump is then provisional, since
// without it the copy is dead.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_EMIT_PATH_HELPERPROBES_H
#define CYGNET_EMIT_PATH_HELPERPROBES_H

#include "emit/Emitter.h"
#include "plan/Plan.h"
#include "llvm/ADT/MapVector.h"

namespace cygnet {

/// The helpers of outlined probes, by name. The optimiser may specialise them,
/// so each run of a pass starts with none.
using OutlinedHelpers = llvm::StringMap<llvm::Function *>;

/// Inserts a probe that is outlined or provisional.
void insertHelperProbe(BoundaryFinder &Finder, const Plan &Planned,
                       OutlinedHelpers &Helpers);

/// Returns the calls of outlined probes' helpers, by their callers.
llvm::MapVector<llvm::Function *, llvm::SmallVector<llvm::CallBase *>>
findOutlinedCalls(llvm::Module &M);

/// Inlines \p Calls, and removes each helper that is then unused.
void expandOutlinedCalls(llvm::ArrayRef<llvm::CallBase *> Calls);

/// Takes each provisional probe out, and makes its function wait for
/// `cygnet-insert-late` again. Returns whether there were any.
bool withdrawProvisionalProbes(llvm::Module &M);

} // namespace cygnet

#endif // CYGNET_EMIT_PATH_HELPERPROBES_H
