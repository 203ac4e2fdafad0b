//===- Plan.h - What a selected function is to get ------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Decided once, where the source is known. Work that must wait until after
// inlining travels as metadata on the function, so it survives a compile that
// is split into steps, and follows the function's clones.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_PLAN_H
#define CYGNET_PLAN_H

#include "llvm/IR/Module.h"
#include <optional>

namespace cygnet {

enum class ProbeKind : uint8_t {
  Hooks,
  GuardedHooks,
  /// `-finstrument-function-entry-bare`.
  BareHook,
  /// Hooks on a GPU that no other file can replace.
  FinalHooks,
  /// Hooks on a GPU, with weak stubs.
  ReplaceableHooks,
  Path,
  PathUnderRoots,
  Root,
};

struct Plan {
  ProbeKind Kind = ProbeKind::Hooks;
  /// Loop-free functions with fewer instructions get nothing.
  unsigned MinSize = 0;
  /// Cygnet made the function `nobuiltin`, to be undone with the plan.
  bool IsOpaque = false;
  /// An encoded SiteName, for the profiler's probes.
  std::string Site;

  bool isHook() const { return Kind < ProbeKind::Path; }

  void deferOn(llvm::Function &F) const;
  /// Removes the plan from \p F and gives it.
  static std::optional<Plan> takeFrom(llvm::Function &F);
};

} // namespace cygnet

#endif // CYGNET_PLAN_H
