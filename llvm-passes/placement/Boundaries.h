//===- Boundaries.h - Where a function begins and ends --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Every path from an entry leaves through exactly one exit: by a return, a
// guaranteed tail call, unwinding, or a coroutine's suspension.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_PLACEMENT_BOUNDARIES_H
#define CYGNET_PLACEMENT_BOUNDARIES_H

#include "llvm/ADT/DenseSet.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

namespace cygnet {

/// Probes go before these instructions.
struct Boundaries {
  /// The function's start, then each place where a coroutine resumes.
  llvm::SmallVector<llvm::Instruction *, 4> Entries;
  llvm::SmallVector<llvm::Instruction *, 4> Exits;
  /// Where unwinding reaches the function's own cleanups and handlers.
  llvm::SmallVector<llvm::Instruction *, 4> Landings;
};

class BoundaryFinder {
public:
  explicit BoundaryFinder(llvm::Module &M);

  /// Adds the blocks and landing pads that \p F needs to have such places.
  Boundaries prepare(llvm::Function &F);

private:
  bool mayUnwind(const llvm::Instruction &I) const;
  llvm::Constant *personality(llvm::Module &M);
  llvm::Instruction *catchUnwinding(llvm::Function &F,
                                    llvm::ArrayRef<llvm::CallInst *> Calls);

  /// Definitions that cannot unwind, though no attribute says so yet. Knowing
  /// them saves many landing pads, and much compile time.
  llvm::DenseSet<const llvm::Function *> NeverUnwind;
  llvm::Constant *Personality = nullptr;
  bool HasLandingPads;
};

/// Where the user's code starts in \p F.
llvm::Instruction *findStart(llvm::Function &F);

/// Where control goes when \p Call returns normally.
llvm::Instruction *placeAfter(llvm::CallBase &Call);

/// Calls that can return after deeper frames were abandoned or left waiting.
bool isJumpTarget(const llvm::CallBase &Call);

} // namespace cygnet

#endif // CYGNET_PLACEMENT_BOUNDARIES_H
