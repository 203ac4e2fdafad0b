//===- Inserter.h - Carrying out plans ------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_INSERTER_H
#define CYGNET_INSERTER_H

#include "Plan.h"
#include "placement/Boundaries.h"

namespace cygnet {

/// Whether `min-size=MinSize` leaves \p F alone.
bool isTooSmall(const llvm::Function &F, unsigned MinSize);

class Inserter {
public:
  Inserter(llvm::Module &M, bool IsAfterInlining)
      : M(M), Finder(M), IsAfterInlining(IsAfterInlining) {}

  /// Hooks are told of \p Reported, which is \p F or its stand-in.
  void insert(llvm::Function &F, const Plan &What, llvm::Function &Reported);
  /// Links in the parts of the runtime that the probes call.
  void finish();

private:
  llvm::Module &M;
  BoundaryFinder Finder;
  bool IsAfterInlining;
  bool NeedsGuard = false;
  std::optional<llvm::GlobalValue::LinkageTypes> StubLinkage;
};

/// Carries out the plans that waited for inlining. False if there were none.
bool insertDeferred(llvm::Module &M);

} // namespace cygnet

#endif // CYGNET_INSERTER_H
