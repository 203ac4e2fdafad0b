//===- DeferredCalls.h - Library calls that wait for inlining -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A LibraryCallPolicy travels as metadata, as a probe does (emit/Deferred.h).
//===----------------------------------------------------------------------===//

#ifndef CYGNET_LIBRARY_DEFERREDCALLS_H
#define CYGNET_LIBRARY_DEFERREDCALLS_H

#include "library/CallPlans.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/Support/Error.h"

namespace cygnet {

/// Makes the functions of a module wait for the wrapping of their library
/// calls.
void deferLibraryCalls(const ModulePlan &Planned,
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

} // namespace cygnet

#endif // CYGNET_LIBRARY_DEFERREDCALLS_H
