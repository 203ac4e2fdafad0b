//===- SourceLines.cpp - Lines without debug information ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "clang-plugin/internals/SourceLines.h"
#include "clang/Basic/CodeGenOptions.h"
#include "llvm/IR/Module.h"

using namespace clang;

namespace cygnet {

void trackSourceLines(CodeGenOptions &CodeGen) {
  if (CodeGen.getDebugInfo() == llvm::codegenoptions::NoDebugInfo)
    CodeGen.setDebugInfo(llvm::codegenoptions::LocTrackingOnly);
}

llvm::Error checkSourceLines(const CodeGenOptions &CodeGen,
                             const llvm::Module &M) {
  if (CodeGen.getDebugInfo() == llvm::codegenoptions::LocTrackingOnly &&
      !M.getNamedMetadata("llvm.dbg.cu"))
    return llvm::createStringError(
        "cannot get source lines from this Clang; compile with -g");
  return llvm::Error::success();
}

} // namespace cygnet
