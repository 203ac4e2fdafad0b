//===- Frames.h - The work of a function's prologue and epilogue ----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The IR does not show these, and they can be half of a short function's
// instructions. Each value that is live across a call needs a register that the
// function saves and restores.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_WORK_FRAMES_H
#define CYGNET_WORK_FRAMES_H

#include "llvm/IR/Function.h"

namespace cygnet {

/// Returns the block in which \p F probably sets up its stack frame, and the
/// work of doing and undoing that.
std::pair<llvm::BasicBlock *, int64_t> estimateFrame(llvm::Function &F);

} // namespace cygnet

#endif // CYGNET_WORK_FRAMES_H
