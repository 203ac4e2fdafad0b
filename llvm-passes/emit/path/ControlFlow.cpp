//===- ControlFlow.cpp - Tracking setjmp and switches of fibers -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "emit/path/ControlFlow.h"
#include "cygnet/EntryPoints.h"
#include "emit/Emitter.h"
#include "emit/IRHelpers.h"
#include "emit/path/ThreadSlots.h"

using namespace llvm;

namespace cygnet {

void trackControlFlow(Module &M) {
  // The optimiser may keep the address of the thread's slots across a switch of
  // fibers, after which the fiber may run on another thread. So the runtime
  // saves and restores the row, and no inline code does.
  wrapSetjmpCalls(
      M,
      [](IRBuilder<> &Builder) -> Value * {
        return emitCall(Builder, CYGNET_ENTRY_NAME(before_switch),
                        Builder.getPtrTy());
      },
      [](IRBuilder<> &Builder, Value *Row) {
        emitCall(Builder, CYGNET_ENTRY_NAME(after_switch), Builder.getVoidTy(),
                 Row);
      },
      /*OnlySwitches=*/true);
  wrapSetjmpCalls(M, loadCurrentRow, storeCurrentRow);
}

} // namespace cygnet
