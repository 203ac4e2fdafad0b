//===- ControlFlow.cpp - Calls that bypass functions' exits ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "emit/ControlFlow.h"
#include "cygnet/EntryPoints.h"
#include "emit/Emitter.h"
#include "emit/IRHelpers.h"
#include "emit/ThreadSlots.h"
#include "facts/CallGraph.h"

using namespace llvm;

namespace cygnet {

/// Recognises the functions of libc that end or replace the process without
/// running destructors. A function that this file defines is not libc's,
/// whatever its name.
static bool leavesWithoutDestructors(const Function &Callee) {
  static constexpr StringRef Symbols[] = {
      "execl",  "execle",     "execlp",  "execv",    "execve",
      "execvp", "execvpe",    "fexecve", "execveat", "_exit",
      "_Exit",  "quick_exit", "daemon"};
  return Callee.isDeclarationForLinker() &&
         is_contained(Symbols, Callee.getName());
}

void trackControlFlow(Module &M) {
  // The optimiser may keep the address of the thread's slots across a switch,
  // after which the thread may be another. So the runtime finds them.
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
  IRBuilder<> Builder(M.getContext());
  for (CallBase *Call : findCalls(M, leavesWithoutDestructors)) {
    moveTo(Builder, Call);
    emitCall(Builder, CYGNET_ENTRY_NAME(before_leaving), Builder.getVoidTy());
    if (Call->doesNotReturn())
      continue;
    moveTo(Builder, placeAfter(*Call));
    emitCall(Builder, CYGNET_ENTRY_NAME(after_leaving), Builder.getVoidTy());
  }
}

} // namespace cygnet
