//===- HookPlans.h - Which hooks selected functions get, and when ---------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOOKPLANS_H
#define CYGNET_HOOKPLANS_H

#include "Decisions.h"
#include "Instrument.h"
#include "Plan.h"

namespace cygnet {

class HookPlanner {
public:
  HookPlanner(llvm::Module &M, const Request &Wanted, Frontend &Source);

  /// Whether Cygnet's own pass inserts the hooks after inlining.
  bool isDeferred() const { return When == Time::AfterInlining; }

  void run(llvm::ArrayRef<Decision> All, Selection &Lists);

private:
  enum class Time : uint8_t { Now, AfterInlining, ByClang };

  void warnOfDeviceHooks();
  void warnOfMissingPass();
  void admitEffectsOfDeclarations(Selection &Lists);
  bool leaveToClang(llvm::Function &F);

  llvm::Module &M;
  const Request &Wanted;
  Frontend &Source;
  ProbeKind Kind;
  Time When;
  /// The hooks are the device's empty ones, wherever they go.
  bool AreInvisible;
};

} // namespace cygnet

#endif // CYGNET_HOOKPLANS_H
