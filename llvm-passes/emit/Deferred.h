//===- Deferred.h - Probes that wait for inlining -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A probe that waits travels as metadata on its function. So it survives a
// compile that is split into steps, and follows the function's clones:
//
//   define void @solve() nobuiltin !__cygnet_plan_layout2 !0
//   !0 = !{!"hooks", i32 20, i1 true, !""}
//
// The fields are the kind, `min-size`, whether Cygnet added the `nobuiltin`,
// and the encoded site. A LibraryCallPolicy travels in the same way.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_EMIT_DEFERRED_H
#define CYGNET_EMIT_DEFERRED_H

#include "plan/Plan.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/Support/Error.h"

namespace cygnet {

void deferProbe(llvm::Function &F, const Probe &Code);

/// Keeps a probe on an instruction, where it has no effect.
void storeProbe(llvm::Instruction &Holder, const Probe &Code);

/// If \p Holder keeps a probe, makes its function wait for that probe.
void deferStoredProbe(llvm::Instruction &Holder);

/// Undoes deferProbe, and returns the probe. Its kind is None if \p F has none.
llvm::Expected<Probe> takeDeferredProbe(llvm::Function &F);

/// Makes \p Callers wait for the wrapping of their library calls.
void deferLibraryCalls(llvm::ArrayRef<llvm::Function *> Callers,
                       const LibraryCallPolicy &Policy);

/// Makes \p Call keep its function's policy, even if it is inlined into a
/// function that has none.
void keepLibraryPolicy(llvm::CallBase &Call);

struct WaitingCalls {
  LibraryCallPolicy Policy;
  /// The policy applies to every library call in these functions.
  llvm::SmallVector<llvm::Function *> Callers;
  /// These calls carry the policy themselves, since they were inlined into
  /// functions that have none.
  llvm::SmallSetVector<llvm::CallBase *, 0> Strays;
};

/// Returns the library calls in \p M whose wrapping was deferred, grouped by
/// policy. This removes their metadata, unless the policy is provisional.
llvm::Expected<std::vector<WaitingCalls>>
takeDeferredLibraryCalls(llvm::Module &M);

/// Makes each provisional policy in \p M final, and returns whether there was
/// one.
bool finishLibraryCallPolicies(llvm::Module &M);

/// Asks LLVM's code generator to insert hooks of this \p Kind into \p F.
void leaveToCodeGenerator(llvm::Function &F, ProbeKind Kind);

} // namespace cygnet

#endif // CYGNET_EMIT_DEFERRED_H
