//===- PassPlugins.cpp - Whether a later step runs Cygnet -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "clang-plugin/internals/PassPlugins.h"
#include "Pipeline.h"
#include "llvm-passes/Compat.h"
#include "clang/Basic/CodeGenOptions.h"

using namespace clang;

namespace cygnet {

static bool isCygnetLibrary(const std::string &Path) {
  llvm::Expected<llvm::PassPlugin> Plugin = llvm::PassPlugin::Load(Path);
  // Clang reports a library that does not load.
  return !errorToBool(Plugin.takeError()) &&
         Plugin->getPluginName() == PluginName;
}

bool willRunLatePass(const CodeGenOptions &CodeGen) {
  return !CodeGen.DisableLLVMPasses ||
         llvm::any_of(CodeGen.PassPlugins, isCygnetLibrary);
}

} // namespace cygnet
