//===- CallPlans.h - Which library calls get nodes, and how ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// These functions are pure, as those of plan/ are.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_LIBRARY_CALLPLANS_H
#define CYGNET_LIBRARY_CALLPLANS_H

#include "library/CallFacts.h"
#include "plan/Mode.h"

namespace cygnet {

/// How a function's library calls get their nodes, after inlining.
struct LibraryCallPolicy {
  /// The probe of each wrapper, without its site. If it is provisional, the
  /// linker may take the wrappers back, to choose calls anew after LTO.
  Probe Code;
  CallRules Rules;
  /// The source file as a profile records it, which names its static locks.
  std::string MainFile;
};

/// A call that goes through a wrapper, or that only names a lock.
struct LibraryCallPlan {
  llvm::CallBase *Call = nullptr;
  /// This is null if the call gets no wrapper.
  const LibraryFunction *Callee = nullptr;
  /// The plan of the wrapper's probe, whose F is not set yet. A wrapper that
  /// releases a lock or calls an intercepted function has no probe. One that
  /// takes a lock uses the probe's site only if the call does not name the
  /// lock.
  Plan OfWrapper;
  /// The lock's encoded SiteName, or an empty string.
  std::string LockSite;
  bool IsProvisional = false;
  bool InlinesWrapper = false;
};

/// Returns nothing if the module's library calls get no nodes.
std::optional<LibraryCallPolicy> planLibraryPolicy(const Mode &ModuleMode,
                                                   const ModuleFacts &Facts,
                                                   const ModulePlan &Planned,
                                                   CallRules Rules);

/// The intercepted functions for which a module wants no nodes. The runtime
/// counts all callers alike, so this holds for the whole process.
struct SkippedFunctions {
  layout::AllocatorSet Allocators = 0;
  /// This leaves only the MPI calls that compiled code makes and a rule allows.
  bool HasAllMpi = false;
  std::vector<llvm::StringRef> OfMpi;
};

/// \p MpiSymbols are those that the module declares. \p HasNode says whether
/// the rules give calls of a symbol nodes.
SkippedFunctions
planSkippedFunctions(const Mode &ModuleMode, const ModulePlan &Planned,
                     llvm::ArrayRef<llvm::StringRef> MpiSymbols,
                     llvm::function_ref<bool(llvm::StringRef)> HasNode);

/// Returns the verdict on calls of \p Callee, given that of the `call:` rules.
/// \p HasNode says whether calls of another symbol get nodes.
Verdict decideLibraryCall(const LibraryFunction &Callee, Verdict OfRules,
                          llvm::function_ref<bool(llvm::StringRef)> HasNode);

/// Plans the wrappers of \p Calls. \p Caller is the plan of the function that
/// makes them, or null if it got no probe after inlining.
std::vector<LibraryCallPlan>
planLibraryCalls(const LibraryCallPolicy &Policy,
                 llvm::ArrayRef<LibraryCallFacts> Calls, const Plan *Caller);

} // namespace cygnet

#endif // CYGNET_LIBRARY_CALLPLANS_H
