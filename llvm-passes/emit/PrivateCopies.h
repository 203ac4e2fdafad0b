//===- PrivateCopies.h - Callees without probes ---------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Hooks and ifunc resolvers call copies of their callees, which get no probes.
// plan/Reachability.h has an example.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_EMIT_PRIVATECOPIES_H
#define CYGNET_EMIT_PRIVATECOPIES_H

#include "plan/Plan.h"

namespace cygnet {

/// Returns the copies of all \p Groups, in the order of their originals.
std::vector<llvm::Function *>
makePrivateCopies(const ModulePlan &Planned,
                  llvm::ArrayRef<PrivateCopies> Groups);

} // namespace cygnet

#endif // CYGNET_EMIT_PRIVATECOPIES_H
