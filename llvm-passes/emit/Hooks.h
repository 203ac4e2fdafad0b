//===- Hooks.h - Calls to the __cyg_profile_func hooks --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_EMIT_HOOKS_H
#define CYGNET_EMIT_HOOKS_H

#include "emit/Probe.h"

namespace cygnet {

/// Whether \p Hook has a body that does nothing, or has none.
bool isEmptyHook(const llvm::Function *Hook);

/// An empty function named `SYMBOL.inline`, whose address stands for \p F where
/// that of \p F itself must not be taken.
llvm::Function *createStandIn(llvm::Function &F);

class HookProbe final : public Probe {
public:
  /// A GPU's empty hooks get null arguments if \p HooksAreFinal, because a
  /// function's address is what stops the optimiser.
  HookProbe(llvm::Function &Reported, bool HooksAreFinal)
      : Reported(Reported), HooksAreFinal(HooksAreFinal) {}

  State enter(llvm::IRBuilder<> &Builder) override;
  void exit(llvm::IRBuilder<> &Builder, const State &) override;

private:
  void callHook(llvm::IRBuilder<> &Builder, llvm::StringRef Hook);

  llvm::Function &Reported;
  bool HooksAreFinal;
};

/// Calls the hooks through runtime/embedded/Guard.c.
class GuardedHookProbe final : public Probe {
public:
  explicit GuardedHookProbe(llvm::Function &Reported) : Reported(Reported) {}

  State enter(llvm::IRBuilder<> &Builder) override;
  void exit(llvm::IRBuilder<> &Builder, const State &Entered) override;

private:
  llvm::Function &Reported;
};

void insertBareHook(llvm::Function &F);

/// Makes each setjmp in \p M close the frames that longjmp skipped.
void closeFramesAtSetjmp(llvm::Module &M);

} // namespace cygnet

#endif // CYGNET_EMIT_HOOKS_H
