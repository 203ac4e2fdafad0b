//===- Flags.h - Taking over Clang's instrumentation flags ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_CLANG_PLUGIN_FLAGS_H
#define CYGNET_CLANG_PLUGIN_FLAGS_H

#include "plan/Mode.h"

namespace clang {
class CompilerInstance;
} // namespace clang

namespace cygnet {

/// Reads the plugin's \p Arguments and Clang's flags, and switches off the
/// instrumentation that Cygnet inserts in Clang's place.
llvm::Expected<CompileFlags>
takeOverFlags(clang::CompilerInstance &Compiler,
              llvm::ArrayRef<std::string> Arguments);

/// Returns whether this is the device's side of an offloading compile.
bool isDeviceCompile(const clang::CompilerInstance &Compiler);

} // namespace cygnet

#endif // CYGNET_CLANG_PLUGIN_FLAGS_H
