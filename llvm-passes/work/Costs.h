//===- Costs.h - The work of each block -----------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// An instruction's work is its size by LLVM's cost model, which is about the
// number of machine instructions that it becomes. A few kinds count for more,
// as comparisons with callgrind have shown. A block counts whole once it has
// begun. The code of a probe that went in before inlining counts nothing.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_WORK_COSTS_H
#define CYGNET_WORK_COSTS_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Instructions.h"

namespace cygnet {

/// The most work that a running function keeps from its path, give or take one
/// pass through its code.
inline constexpr int64_t MostPendingWork = 1 << 24;

/// Copying, filling, comparing or measuring 16 bytes is one unit of work.
inline constexpr unsigned Log2OfBytesPerUnit = 4;

class WorkCosts {
public:
  /// This splits blocks of \p F, so that each runs on one path.
  WorkCosts(llvm::Function &F, const llvm::TargetTransformInfo &Target,
            const llvm::TargetLibraryInfo &Libraries);

  /// Returns the number of bytes that \p I goes through, if that is known only
  /// at run time. For `strlen`, this is \p I itself.
  llvm::Value *variableLength(llvm::Instruction &I) const;

  /// Whether the work so far must be on the path before \p I runs, since the
  /// function may end there or the path may change.
  bool needsFlush(const llvm::Instruction &I) const {
    return Flushing.contains(&I);
  }

  /// The work of each block, without its variable lengths. A block that is
  /// added later has none.
  llvm::DenseMap<const llvm::BasicBlock *, int64_t> OfBlock;

private:
  llvm::Value *lengthOf(llvm::Instruction &I) const;
  int64_t fixedWork(llvm::Instruction &I,
                    const llvm::TargetTransformInfo &Target) const;
  void keepTailCalls(llvm::BasicBlock &Return);

  const llvm::TargetLibraryInfo &Libraries;
  llvm::SmallPtrSet<const llvm::Instruction *, 16> Flushing;
};

} // namespace cygnet

#endif // CYGNET_WORK_COSTS_H
