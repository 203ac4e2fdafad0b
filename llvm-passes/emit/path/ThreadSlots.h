//===- ThreadSlots.h - Access to the profiler's TLS -----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The *slots* are the profiler's thread-local variables, a layout::ThreadSlots.
// Each access is volatile, because the sampler and signal handlers may read the
// slots at any moment.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_EMIT_PATH_THREADSLOTS_H
#define CYGNET_EMIT_PATH_THREADSLOTS_H

#include "plan/Plan.h"
#include "llvm/IR/IRBuilder.h"

namespace cygnet {

/// Records in \p M that all its probes, also those inserted in a later step,
/// find the slots by \p Access.
void recordSlotAccess(llvm::Module &M, SlotAccess Access);

/// Loads the row of the thread's current call path.
llvm::Value *loadCurrentRow(llvm::IRBuilder<> &Builder);
void storeCurrentRow(llvm::IRBuilder<> &Builder, llvm::Value *Row);

/// Like loadCurrentRow, but not volatile, so the optimiser drops the load if
/// nothing uses it.
llvm::Value *loadCurrentRowIfNeeded(llvm::IRBuilder<> &Builder);

/// These access the current row through a second symbol for the slots, so that
/// the compiler does not keep their address in a register from entry to exit.
llvm::Value *loadCurrentRowAtExit(llvm::IRBuilder<> &Builder);
void storeCurrentRowAtExit(llvm::IRBuilder<> &Builder, llvm::Value *Row);

/// Returns whether \p I is a load or store of the current row that these
/// functions emitted.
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
