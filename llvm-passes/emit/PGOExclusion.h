//===- PGOExclusion.h - Keeping PGO counters out --------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The counters of `-fprofile-generate` come later, and obey attributes. Those
// of `-fprofile-instr-generate` are in the IR before Cygnet sees it, so they
// are taken out again, with their coverage records.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_EMIT_PGOEXCLUSION_H
#define CYGNET_EMIT_PGOEXCLUSION_H

#include "plan/Plan.h"
#include "llvm/IR/Module.h"

namespace cygnet {

void excludeCounters(llvm::Module &M, const ModulePlan &Planned);

} // namespace cygnet

#endif // CYGNET_EMIT_PGOEXCLUSION_H
