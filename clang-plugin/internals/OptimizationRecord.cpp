//===- OptimizationRecord.cpp - Records in a split compile ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "clang-plugin/internals/OptimizationRecord.h"
#include "clang/Basic/CodeGenOptions.h"

using namespace clang;

namespace cygnet {

void keepFirstStepsRecord(CodeGenOptions &CodeGen) {
  size_t Extension = CodeGen.OptRecordFile.rfind(".opt.");
  if (CodeGen.DisableLLVMPasses && Extension != std::string::npos)
    CodeGen.OptRecordFile.insert(Extension, ".source");
}

} // namespace cygnet
