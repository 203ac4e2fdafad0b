//===- PathProbe.h - The profiler's inline probe --------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The runtime keeps a tree of call paths for each thread. Probes know a node of
// the tree by its *row*, an array of edges to its callees (cygnet/Layout.h).
// A function's edge has the same index in every row, and a key that tells it
// from other functions with that index. Both come from the hash of the
// function's site, so they are constants in the code.
//
// Suppose that `solve` has the index 7 and the key 0x5EED, and that `main`
// calls it. Thread.Current is then the row of `main`, and `solve` runs:
//
//   Parent = Thread.Current
//   if (Parent[7].Key == 0x5EED) {       // `main` has called `solve` before
//     ++Parent[7].Calls
//     Thread.Current = Parent[7].Child   // the row of the path main;solve
//   } else {
//     Parent = enter(Site)               // the runtime does the same
//   }
//   ...                                  // the body
//   Thread.Current = Parent              // at each exit
//
// Parent stays in the function's own frame, so no shadow stack is needed.
//
// The two stores, and the load that must wait for the last one, are most of the
// cost. So where the function has quiet blocks (facts/QuietBlocks.h), its start
// only counts the call. The thread moves to the callee's row where busy blocks
// begin, and back where they end. A short leaf function never moves it.
//
// A compact probe always calls `enter`.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_EMIT_PATH_PATHPROBE_H
#define CYGNET_EMIT_PATH_PATHPROBE_H

#include "emit/Emitter.h"
#include "emit/placement/TailCalls.h"
#include "plan/Plan.h"

namespace cygnet {

class PathEmitter : public Emitter {
public:
  /// The positions of the two rows in a State.
  enum Row : uint8_t { ParentRow, ChildRow };

  /// \p Planned must outlive the emitter.
  explicit PathEmitter(const Plan &Planned);

  void start(llvm::IRBuilder<> &Builder, Boundaries &Bounds) final;
  State enter(llvm::IRBuilder<> &Builder) override;
  void exit(llvm::IRBuilder<> &Builder, const State &Rows) final;
  void land(llvm::IRBuilder<> &Builder, const State &Rows) final;
  bool exitsWhenUnwinding() const final {
    return Planned.Restorer != RowRestorer::CallerAfterException;
  }
  bool movesThread() const final { return true; }
  bool entryNeedsLine() const final { return false; }

  /// Inserts the probe into \p F. Each of \p TailCalls is made as a tail call
  /// whenever emitMayExitFirst says so.
  void insertKeepingTailCalls(llvm::Function &F, BoundaryFinder &Finder,
                              llvm::ArrayRef<TailCall> TailCalls);

protected:
  /// What a probe knows of its own function.
  struct Callee {
    llvm::Value *Site;
    /// The distance of its edge from the start of a row, in bytes.
    llvm::Value *EdgeOffset;
    llvm::Value *Key;
  };
  /// Returns the probed function's Callee. Its values are constants, unless the
  /// site is known only at run time.
  virtual Callee findCallee(llvm::IRBuilder<> &Builder) const;

  /// Emits the code that makes \p Row the thread's current row.
  virtual void returnTo(llvm::IRBuilder<> &Builder, llvm::Value *Row) const;

  /// Emits any further code that the probe needs when the function ends, by a
  /// return or by an exception.
  virtual void finishCall(llvm::IRBuilder<> & /*Builder*/) const {}

  /// Emits the code that moves the thread from \p Parent to the callee's row.
  virtual State descend(llvm::IRBuilder<> &Builder, llvm::Value *Parent);

  /// Emits the test of whether the probe's exit may run before a tail call,
  /// which then stays a tail call.
  virtual llvm::Value *emitMayExitFirst(llvm::IRBuilder<> &Builder,
                                        llvm::Value *Parent) const;

  /// Loads the length of the path of \p Row.
  static llvm::Value *loadDepth(llvm::IRBuilder<> &Builder, llvm::Value *Row);

  /// Emits two branches, and returns the values of the one that ran.
  static State emitEither(llvm::IRBuilder<> &Builder, llvm::Value *Condition,
                          llvm::function_ref<State()> Unlikely,
                          llvm::function_ref<State()> Likely);

  const Plan &Planned;
  llvm::GlobalVariable *Site;
  /// The rows of the entry that was emitted last.
  State EntryRows;

private:
  State enterByRuntime(llvm::IRBuilder<> &Builder, llvm::Value *OwnSite) const;
  llvm::Value *parentRow(llvm::IRBuilder<> &Builder, const State &Rows) const;
  /// Whether the probe has added landing pads that the runtime may skip.
  bool hasOptionalPads(const llvm::Function &F) const;
  /// Emits the code that counts a call of \p Called. It also moves to the
  /// callee's row, unless the function starts in a quiet block.
  State followEdge(llvm::IRBuilder<> &Builder, llvm::Value *Parent,
                   const Callee &Called) const;
  void prefetchRows(llvm::IRBuilder<> &Builder, llvm::Value *Row) const;
  void keepTailCall(const TailCall &Call) const;

  uint64_t SiteId;
  /// The callee's row, if the function's start has not moved there.
  llvm::Value *CountedChild = nullptr;
  /// The variable that holds the caller's row, or null if it needs none.
  llvm::AllocaInst *ParentSlot = nullptr;
  /// That variable stays on the stack, and does not become a register.
  bool KeepsParentSlot = false;
};

void insertPathProbe(llvm::Function &F, BoundaryFinder &Finder,
                     const Plan &Planned);

} // namespace cygnet

#endif // CYGNET_EMIT_PATH_PATHPROBE_H
