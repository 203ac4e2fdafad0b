//===- Prefix.h - The files of an installed Cygnet ------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_CC_PREFIX_H
#define CYGNET_COMMAND_CC_PREFIX_H

#include "cc/Compiler.h"

namespace cygnet {

/// The folder in which Cygnet is installed or built.
class Prefix {
public:
  /// Returns the prefix of the running command.
  static Prefix own();

  std::string headers() const { return Folder + "/include"; }

  /// Returns advice to install and use one of the compilers that have a plugin
  /// here.
  std::string adviseCompilers() const;

  llvm::Expected<std::string> plugin(const Compiler &Tool, bool IsForIR) const;

  /// Returns the path of the runtime's \p Library for \p Target, or for this
  /// machine if that is empty.
  llvm::Expected<std::string> runtime(llvm::StringRef Library,
                                      llvm::StringRef Target) const;

private:
  explicit Prefix(llvm::StringRef Folder) : Folder(Folder) {}

  std::string Folder;
};

} // namespace cygnet

#endif // CYGNET_COMMAND_CC_PREFIX_H
