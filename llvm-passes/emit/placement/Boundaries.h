//===- Boundaries.h - Where a function begins and ends --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Every path from an entry leaves through exactly one exit: a return, a
// guaranteed tail call, unwinding, or a coroutine's suspension. A call that may
// throw gets a landing pad, so that unwinding has an exit too:
//
//   Before                  After
//
//   define void @f() {      define void @f() personality ... {
//     %x = alloca i32         %x = alloca i32
//                             <entry>
//     call void @g()          invoke void @g() to label %next unwind label %pad
//                           next:
//                             <exit>
//     ret void                ret void
//   }                       pad:
//                             %e = landingpad { ptr, i32 } cleanup
//                             <exit>
//                             resume { ptr, i32 } %e
//                           }
//===----------------------------------------------------------------------===//

#ifndef CYGNET_EMIT_PLACEMENT_BOUNDARIES_H
#define CYGNET_EMIT_PLACEMENT_BOUNDARIES_H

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

  /// Returns the boundaries of \p F, and adds the blocks and landing pads that
  /// they need. Unwinding is an exit only with \p ExitsWhenUnwinding.
  Boundaries prepare(llvm::Function &F, bool ExitsWhenUnwinding);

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

/// Moves the entries and exits of \p F to the borders of its \p Quiet blocks
/// (facts/QuietBlocks.h), so that only the other blocks lie between them.
void leaveOutQuietBlocks(llvm::Function &F,
                         llvm::ArrayRef<llvm::BasicBlock *> Quiet,
                         Boundaries &Bounds);

/// Returns the instruction at which the user's code starts in \p F, and moves
/// the static allocas above it.
llvm::Instruction *prepareStart(llvm::Function &F);

/// Puts a trap into the empty block after each call that never returns and that
/// a probe has made an invoke. Returns whether there were any.
///
/// With -fbasic-block-sections or -fsplit-machine-functions, such a block may
/// be alone in a section. Its empty entry in the unwinder's table then hides
/// the entry of the code that follows, and a throw there aborts. This must run
/// after the optimiser, which would remove the traps.
bool fillEmptyBlocks(llvm::Module &M);

/// Returns the instruction that runs when \p Call returns normally. It splits
/// an invoke's edge if other blocks lead there too.
llvm::Instruction *placeAfter(llvm::CallBase &Call);

} // namespace cygnet

#endif // CYGNET_EMIT_PLACEMENT_BOUNDARIES_H
