//===- Deferred.h - Probes that wait for inlining -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A probe that is deferred until after inlining is stored as metadata on its
// function. So it survives a split compile, and is copied to the function's
// clones:
//
//   define void @solve() nobuiltin !__cygnet_plan_layout2 !0
//   !0 = !{!"hooks", i32 20, i1 true, !""}
//
// The fields are the kind, `min-size`, whether Cygnet added the `nobuiltin`,
// and the encoded site.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_EMIT_DEFERRED_H
#define CYGNET_EMIT_DEFERRED_H

#include "plan/Plan.h"
#include "llvm/IR/Function.h"
#include "llvm/Support/Error.h"

namespace cygnet {

void deferProbe(llvm::Function &F, const Probe &Code);

/// Stores \p Code as metadata on \p Holder, for deferStoredProbe to find later.
void storeProbe(llvm::Instruction &Holder, const Probe &Code);

/// If storeProbe left a probe on \p Holder, defers that probe on the function
/// that contains \p Holder.
void deferStoredProbe(llvm::Instruction &Holder);

/// Undoes deferProbe, and returns the probe. Its kind is None if \p F has none.
llvm::Expected<Probe> takeDeferredProbe(llvm::Function &F);

/// Returns the error for metadata of \p F that this version of Cygnet did not
/// write.
llvm::Error unreadablePlan(const llvm::Function &F);

/// Asks LLVM's code generator to insert hooks of this \p Kind into \p F.
void leaveToCodeGenerator(llvm::Function &F, ProbeKind Kind);

} // namespace cygnet

#endif // CYGNET_EMIT_DEFERRED_H
