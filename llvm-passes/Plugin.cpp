//===- Plugin.cpp - The entry point for opt, Flang and lld ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//   flang -fpass-plugin=cygnet-passes-22.so -mllvm -cygnet=list=app.list
//===----------------------------------------------------------------------===//

#include "ClangArguments.h"
#include "Compat.h"
#include "Pipeline.h"
#include "llvm/Support/CommandLine.h"

static llvm::cl::list<std::string>
    Arguments("cygnet", llvm::cl::value_desc("option"),
              llvm::cl::desc("An option for Cygnet in a default pipeline"));

// If this library is given to `-fplugin`, Clang runs only its constructors, so
// the warning must come from one.
__attribute__((constructor)) static void checkArguments() {
  cygnet::warnOfIgnoredLists();
}

extern "C" __attribute__((visibility("default"))) llvm::PassPluginLibraryInfo
llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, cygnet::PluginName, CYGNET_VERSION,
          [](llvm::PassBuilder &Builder) {
            cygnet::registerPasses(Builder);
            cygnet::registerForLinker(Builder);
            cygnet::registerWithoutFrontend(
                Builder,
                std::vector<std::string>(Arguments.begin(), Arguments.end()));
          }};
}
