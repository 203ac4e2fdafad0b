//===- Personality.h - Unwinding past a probe's landing pads --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Stopping at a landing pad is slow, and the runtime can mostly do without
// (runtime/host/tree/Unwinding.h). So a function that has only its probe's pads
// gets this personality routine in place of its usual one:
//
//   if (the function is in one piece &&
//       skips_landing(Actions, Exception, _Unwind_GetCFA(Frame),
//                     the mark before _Unwind_GetRegionStart(Frame)))
//     return _URC_CONTINUE_UNWIND;
//   return the usual routine(Version, Actions, Class, Exception, Frame);
//
// A function that is split into sections has a mark only before the first, so
// its pads always run.
//
// The routine is part of the program, since the runtime links to no unwinder.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_EMIT_PATH_PERSONALITY_H
#define CYGNET_EMIT_PATH_PERSONALITY_H

#include "llvm/IR/Function.h"

namespace cygnet {

/// Lets the runtime decide whether the landing pads of \p F run. They must all
/// be its probe's, and \p F must have a layout::FunctionMark.
void makeLandingPadsOptional(llvm::Function &F);

/// Gives \p F, which has a layout::FunctionMark and no landing pad, the
/// runtime's own personality routine.
void letRuntimeUnwind(llvm::Function &F);

} // namespace cygnet

#endif // CYGNET_EMIT_PATH_PERSONALITY_H
