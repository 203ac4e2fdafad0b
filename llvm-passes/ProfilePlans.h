//===- ProfilePlans.h - Which probes selected functions get, and when -----===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_PROFILEPLANS_H
#define CYGNET_PROFILEPLANS_H

#include "Decisions.h"

namespace cygnet {

/// Roots, named functions and OpenMP regions must not be lost to inlining.
bool isProbedEarly(const Decision &Made);

void planProfile(llvm::Module &M, llvm::ArrayRef<Decision> All,
                 const Options &Settings, bool HasRoots, Frontend &Source);

void planDeviceCounts(llvm::Module &M, llvm::ArrayRef<Decision> All,
                      Frontend &Source);

} // namespace cygnet

#endif // CYGNET_PROFILEPLANS_H
