//===- IRHelpers.h - Small pieces of IR that probes share -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_EMIT_IRHELPERS_H
#define CYGNET_EMIT_IRHELPERS_H

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

namespace cygnet {

/// Moves \p Builder before \p Next, with a location that the verifier accepts.
void moveTo(llvm::IRBuilder<> &Builder, llvm::Instruction *Next);

/// Returns the weights of a branch whose first successor is hardly ever taken.
llvm::MDNode *unlikelyWeights(llvm::LLVMContext &Context);

/// Adds a local variable to \p F.
llvm::AllocaInst *createLocal(llvm::Function &F, llvm::Type *Content);

/// Returns the address that lies \p Offset bytes into \p Object.
llvm::Value *emitFieldAddress(llvm::IRBuilder<> &Builder, llvm::Value *Object,
                              size_t Offset);

/// Emits a load that sanitizers leave alone.
llvm::LoadInst *emitUncheckedLoad(llvm::IRBuilder<> &Builder,
                                  llvm::Type *Content, llvm::Value *Address,
                                  bool IsVolatile = false);

llvm::FunctionCallee declareFunction(llvm::Module &M, llvm::StringRef Symbol,
                                     llvm::FunctionType *Form);

/// Like declareFunction, but calls bypass the PLT. That saves a jump, and lazy
/// binding would clobber r10 and r11 on x86-64.
llvm::Function &declareEagerly(llvm::IRBuilder<> &Builder,
                               llvm::StringRef Symbol,
                               llvm::FunctionType *Form);

/// Emits a call of \p Symbol, which is declared with the types of \p Result and
/// \p Arguments. The callee must not unwind.
llvm::CallInst *emitCall(llvm::IRBuilder<> &Builder, llvm::StringRef Symbol,
                         llvm::Type *Result,
                         llvm::ArrayRef<llvm::Value *> Arguments = {});

/// Emits a call of \p Copy with the arguments of the builder's current
/// function, and a return of the call's result.
llvm::CallInst *emitForwardingCall(llvm::IRBuilder<> &Builder,
                                   llvm::Function &Copy);

/// Adds a function whose body is an empty block, and whose type is \p Form or
/// else `void()`. If \p IsShared, the linker keeps one copy for each library;
/// otherwise it is private to \p M.
llvm::Function &createHelper(llvm::Module &M, const llvm::Twine &Symbol,
                             bool IsShared, llvm::FunctionType *Form = nullptr);

/// Users' constructors have this priority or a later one.
inline constexpr int BeforeUsersConstructors = 101;

/// Adds a constructor that calls \p Symbol.
void callAtStartup(llvm::Module &M, llvm::StringRef Symbol,
                   llvm::ArrayRef<llvm::Value *> Arguments, int Priority);

/// Adds a constant that sanitizers leave alone. If \p IsShared, the linker
/// keeps one copy for each library; otherwise it is private to \p M.
llvm::GlobalVariable &createConstant(llvm::Module &M, llvm::Type *Content,
                                     const llvm::Twine &Symbol, bool IsShared);

} // namespace cygnet

#endif // CYGNET_EMIT_IRHELPERS_H
