//===- ProvisionalProbes.h - Probes that a linker takes back --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// With LTO the linker inlines too, so probes should go in after that. But a
// compile cannot know whether its linker will load the plugin. So it inserts a
// *provisional* probe, which is complete but easy to take out:
//
//   %rows = call @enter(@site, 224, 0x5EED), !plan
//   ...
//   call @return(%parent)
//
// A linker with the plugin withdraws these calls before it optimises, and
// inserts real probes into the functions that are left. Any other linker
// inlines the helpers, and gets the probes of a build without LTO.
//
// With context roots, most functions jump to a probed copy (Roots.h). Only the
// test before that jump is then provisional, since without it the copy is dead.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_EMIT_PROVISIONALPROBES_H
#define CYGNET_EMIT_PROVISIONALPROBES_H

#include "emit/Emitter.h"
#include "plan/Plan.h"

namespace cygnet {

void insertProvisionalProbe(llvm::Function &F, BoundaryFinder &Finder,
                            const Plan &Planned);

/// Takes each provisional probe out, and makes its function wait for
/// `cygnet-insert-late` again. Returns whether there were any.
bool withdrawProvisionalProbes(llvm::Module &M);

} // namespace cygnet

#endif // CYGNET_EMIT_PROVISIONALPROBES_H
