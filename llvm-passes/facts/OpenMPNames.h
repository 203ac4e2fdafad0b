//===- OpenMPNames.h - What compilers generate for OpenMP -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Nothing in the IR says which directive a function was made for, so Cygnet
// goes by the names that Clang and Flang give, and by their calls into libomp.
// These change between LLVM versions, and only this file knows them. For
// `#pragma omp parallel` in `solve`, with -g:
//
//   solve                          calls __kmpc_fork_call(solve.omp_outlined)
//   solve.omp_outlined             a wrapper, with no code of the user's
//   solve.omp_outlined_debug__     holds the region's code
//
// The Origin of both generated functions is `solve`, and only the last has a
// Region.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_FACTS_OPENMPNAMES_H
#define CYGNET_FACTS_OPENMPNAMES_H

#include "facts/SourceFacts.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Module.h"

namespace cygnet::openmp {

/// Returns whether \p Symbol is that of a function made for a directive.
bool isGenerated(llvm::StringRef Symbol);

/// Returns whether \p Symbol belongs to OpenMP's runtime library.
bool isRuntimeFunction(llvm::StringRef Symbol);

/// Returns whether \p Symbol is the pointer that stands for a `declare target`
/// variable under `requires unified_shared_memory`.
bool isReferencePointer(llvm::StringRef Symbol);

/// Returns the function that the user wrote and that \p Generated was outlined
/// from, by following the calls that launch it.
std::optional<Origin> findOrigin(const llvm::Function &Generated);

/// Returns the construct that a call of \p Callee belongs to, if OMPT reports
/// such constructs.
std::optional<format::SiteKind> constructKind(llvm::StringRef Callee);

/// Returns the function with the code of the region that \p Launch starts, or
/// null.
const llvm::Function *findRegionBody(const llvm::CallBase &Launch);

/// Returns the NAME of the `critical(NAME)` that \p Enter enters, or an empty
/// string.
std::string criticalName(const llvm::CallBase &Enter);

bool isDeviceModule(const llvm::Module &M);

/// Returns whether \p M has a kernel in generic mode, where one thread runs the
/// code outside parallel regions.
bool hasSequentialKernel(const llvm::Module &M);

/// Returns the block in which a kernel starts the user's code, or null if \p F
/// is no kernel. Worker threads wait inside the runtime and never reach it.
llvm::BasicBlock *findKernelBody(llvm::Function &F);

/// Returns the call with which a kernel ends the user's code, or null.
llvm::CallBase *findKernelEnd(llvm::Function &F);

/// Returns the line of the directive that a call of libomp is for, or 0.
unsigned directiveLine(const llvm::Instruction &RuntimeCall);

} // namespace cygnet::openmp

#endif // CYGNET_FACTS_OPENMPNAMES_H
