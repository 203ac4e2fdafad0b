//===- ThreadSlots.h - Access to the profiler's TLS -----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Each access is volatile, because the sampler and signal handlers may look at
// the slots at any moment.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_EMIT_PATH_THREADSLOTS_H
#define CYGNET_EMIT_PATH_THREADSLOTS_H

#include "plan/Plan.h"
#include "llvm/IR/IRBuilder.h"

namespace cygnet {

/// Makes all probes of \p M, also those inserted in a later step, find the
/// slots in this way.
void recordSlotAccess(llvm::Module &M, SlotAccess Access);

/// Loads the row of the thread's current call path.
llvm::Value *loadCurrentRow(llvm::IRBuilder<> &Builder);
void storeCurrentRow(llvm::IRBuilder<> &Builder, llvm::Value *Row);

/// Does what loadCurrentRow does, unless nothing uses the result.
llvm::Value *loadCurrentRowIfNeeded(llvm::IRBuilder<> &Builder);

/// These load and store the row with no register that the entry set up.
llvm::Value *loadCurrentRowAtExit(llvm::IRBuilder<> &Builder);
void storeCurrentRowAtExit(llvm::IRBuilder<> &Builder, llvm::Value *Row);

/// Whether \p I is one of the loads and stores above.
bool accessesCurrentRow(const llvm::Instruction &I);

/// These emit the test of whether calls are collected beneath \p Row, or
/// beneath the thread's current row.
llvm::Value *emitIsCollecting(llvm::IRBuilder<> &Builder, llvm::Value *Row);
llvm::Value *emitThreadCollects(llvm::IRBuilder<> &Builder);

/// Returns the address of the runtime's thread-local variable \p Symbol, which
/// is as large as the slots. Code with emulated TLS calls \p Finder for it.
llvm::Value *emitRuntimeVariable(llvm::IRBuilder<> &Builder,
                                 llvm::StringRef Symbol,
                                 llvm::StringRef Finder);

/// Names an OpenMP construct for the duration of \p RuntimeCall. OMPT gives a
/// tool only code addresses; with this name, the runtime needs no symbols or
/// debug information.
void nameConstruct(llvm::CallBase &RuntimeCall, llvm::StringRef EncodedSite);

} // namespace cygnet

#endif // CYGNET_EMIT_PATH_THREADSLOTS_H
