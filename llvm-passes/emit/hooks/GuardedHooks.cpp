//===- GuardedHooks.cpp - Calls of the hooks through the guard ------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "emit/hooks/GuardedHooks.h"
#include "cygnet/Embedded.h"
#include "emit/IRHelpers.h"

using namespace llvm;

namespace cygnet {

namespace {
class GuardedHookEmitter final : public Emitter {
public:
  explicit GuardedHookEmitter(ReportedAddress Reported) : Reported(Reported) {}

  State enter(IRBuilder<> &Builder) override {
    return {emitCall(Builder, CYGNET_EMBEDDED_NAME(CYGNET_GUARD(enter)),
                     Builder.getInt64Ty(),
                     emitHookArguments(Builder, Reported))};
  }
  void exit(IRBuilder<> &Builder, const State &Depth) override {
    emitCall(Builder, CYGNET_EMBEDDED_NAME(CYGNET_GUARD(exit)),
             Builder.getVoidTy(), Depth);
  }

private:
  ReportedAddress Reported;
};
} // namespace

void insertGuardedHooks(Function &F, BoundaryFinder &Finder,
                        ReportedAddress Reported) {
  GuardedHookEmitter Hooks(Reported);
  emitAtBoundaries(F, Finder, Hooks);
}

void closeFramesAtSetjmp(Module &M) {
  wrapSetjmpCalls(
      M,
      [](IRBuilder<> &Builder) {
        return emitCall(Builder, CYGNET_EMBEDDED_NAME(CYGNET_GUARD(mark)),
                        Builder.getInt64Ty());
      },
      [](IRBuilder<> &Builder, Value *Mark) {
        emitCall(Builder, CYGNET_EMBEDDED_NAME(CYGNET_GUARD(rewind)),
                 Builder.getVoidTy(), Mark);
      });
}

} // namespace cygnet
