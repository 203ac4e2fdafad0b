//===- Emitter.h - Code at a function's boundaries ------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_EMIT_EMITTER_H
#define CYGNET_EMIT_EMITTER_H

#include "emit/placement/Boundaries.h"
#include "llvm/IR/IRBuilder.h"

namespace cygnet {

/// Emits one function's probe. Each method emits at the builder's position.
class Emitter {
public:
  /// The values that the probe's entry code computes for its exits and landing
  /// pads.
  using State = llvm::SmallVector<llvm::Value *, 2>;

  virtual ~Emitter() = default;
  /// Emits any code for the function's start, and may choose other entries and
  /// exits.
  virtual void start(llvm::IRBuilder<> &, Boundaries &) {}
  /// Emits the code for the function's entry. It may split the block.
  virtual State enter(llvm::IRBuilder<> &Builder) = 0;
  virtual void exit(llvm::IRBuilder<> &Builder, const State &Entered) = 0;
  /// Emits the code for an exception that reaches one of the function's own
  /// landing pads.
  virtual void land(llvm::IRBuilder<> &, const State &) {}
  /// Whether that code moves the thread to the function's path, and so out of
  /// the regions that the function has begun.
  virtual bool movesThread() const { return false; }

  /// Whether an exception that leaves the function needs an exit.
  virtual bool exitsWhenUnwinding() const { return true; }
  /// Whether the entry may call the user's code. LLVM requires a source
  /// location for such a call.
  virtual bool entryNeedsLine() const { return true; }
};

/// Calls \p Code for each entry, landing and exit of \p F.
void emitAtBoundaries(llvm::Function &F, BoundaryFinder &Finder, Emitter &Code);

/// Emits \p Save before each call in \p M that is like `setjmp`, and emits
/// \p Restore, with the saved value, for each time that the call returns. With
/// \p OnlySwitches, it wraps only the calls that switch fibers.
void wrapSetjmpCalls(
    llvm::Module &M,
    llvm::function_ref<llvm::Value *(llvm::IRBuilder<> &)> Save,
    llvm::function_ref<void(llvm::IRBuilder<> &, llvm::Value *)> Restore,
    bool OnlySwitches = false);

} // namespace cygnet

#endif // CYGNET_EMIT_EMITTER_H
