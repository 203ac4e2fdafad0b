//===- Compiler.h - Which Clang or Flang a command runs -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_CC_COMPILER_H
#define CYGNET_COMMAND_CC_COMPILER_H

#include "cc/Request.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace cygnet {

struct Compiler {
  /// The program that the user named, which may be a wrapper such as `mpicc`.
  std::string Path;
  /// The compiler that is behind any wrapper, as far as that is known.
  std::string Binary;
  bool IsFlang = false;
  unsigned Major = 0;
  /// The default target. It is empty if that is this machine.
  std::string Target;
  /// What a wrapper printed for `--version`.
  std::string Version;
};

/// \p Advise says what to install if the compiler is neither Clang nor Flang.
llvm::Expected<Compiler>
identifyCompiler(const Request &Asked,
                 llvm::function_ref<std::string()> Advise);

/// Fails if \p Tool is a Clang that can load no plugin at all.
llvm::Error checkPluginSupport(const Compiler &Tool, llvm::StringRef Plugin);

/// Returns whether \p Linker, as the compiler finds it, is an lld that can load
/// the plugin for the compiler's version.
bool canLoadPlugin(const Request &Asked, const Compiler &Tool,
                   llvm::StringRef Linker);

} // namespace cygnet

#endif // CYGNET_COMMAND_CC_COMPILER_H
