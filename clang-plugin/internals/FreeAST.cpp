//===- FreeAST.cpp - Freeing the AST after planning -----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "clang-plugin/internals/FreeAST.h"
#include "clang/AST/ASTContext.h"
#include "clang/Frontend/CompilerInstance.h"
#include "llvm/Support/TimeProfiler.h"

using namespace clang;

namespace cygnet {

bool retainAST(CompilerInstance &Compiler) {
  CodeGenOptions &CodeGen = Compiler.getCodeGenOpts();
  bool WouldFree = CodeGen.ClearASTBeforeBackend;
  CodeGen.ClearASTBeforeBackend = false;
  return WouldFree;
}

llvm::Error freeAST(CompilerInstance &Compiler) {
  llvm::TimeTraceScope Trace("CygnetFreeAST");
  ASTContext &Context = Compiler.getASTContext();
  Context.cleanup();
  Context.getAllocator().Reset();
  // An allocator that was reset keeps its first slab, which is far smaller.
  constexpr size_t MaxBytesLeft = size_t{1} << 20;
  if (Context.getASTAllocatedMemory() > MaxBytesLeft)
    return llvm::createStringError(
        "cannot free this Clang's AST; compile with -Xclang "
        "-no-clear-ast-before-backend");
  return llvm::Error::success();
}

} // namespace cygnet
