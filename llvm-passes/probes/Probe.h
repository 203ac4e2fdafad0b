//===- Probe.h - Code at a function's boundaries --------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_PROBES_PROBE_H
#define CYGNET_PROBES_PROBE_H

#include "placement/Boundaries.h"
#include "llvm/IR/IRBuilder.h"

namespace cygnet {

/// What one function gets. Each method emits at the builder's position.
class Probe {
public:
  /// Values that an entry leaves for the exits and landings after it.
  using State = llvm::SmallVector<llvm::Value *, 2>;

  virtual ~Probe() = default;
  /// May split the block.
  virtual State enter(llvm::IRBuilder<> &Builder) = 0;
  virtual void exit(llvm::IRBuilder<> &Builder, const State &Entered) = 0;
  virtual void land(llvm::IRBuilder<> &, const State &) {}
};

void insertProbe(llvm::Function &F, const Boundaries &Where, Probe &What);

/// Emits \p Save before each setjmp or the like in \p M, and \p Restore with
/// its result each time that returns.
void guardJumpTargets(
    llvm::Module &M,
    llvm::function_ref<llvm::Value *(llvm::IRBuilder<> &)> Save,
    llvm::function_ref<void(llvm::IRBuilder<> &, llvm::Value *)> Restore);

/// Moves \p Builder before \p Place, with a location that the verifier accepts.
void moveTo(llvm::IRBuilder<> &Builder, llvm::Instruction *Place);

/// Declares \p Symbol as it is called, and calls it. It must not unwind.
llvm::CallInst *emitCall(llvm::IRBuilder<> &Builder, llvm::StringRef Symbol,
                         llvm::Type *Result,
                         llvm::ArrayRef<llvm::Value *> Arguments = {});

/// Keeps Cygnet and PGO out of a function that Cygnet made.
void markAsOwn(llvm::Function &F);

/// A function of Cygnet's own that the linker keeps once per library, or that
/// is private to \p M. Its body is an empty block.
llvm::Function *createHelper(llvm::Module &M, const llvm::Twine &Symbol,
                             llvm::FunctionType *Type, bool IsShared);

/// Adds a constructor that calls \p Symbol.
void callAtStartup(llvm::Module &M, llvm::StringRef Symbol,
                   llvm::ArrayRef<llvm::Value *> Arguments, int Priority);

/// The direct calls to the functions whose symbols \p Wanted accepts.
llvm::SmallVector<llvm::CallBase *>
findCalls(llvm::Module &M, llvm::function_ref<bool(llvm::StringRef)> Wanted);

} // namespace cygnet

#endif // CYGNET_PROBES_PROBE_H
