//===- ModuleFiles.h - Finding the file of a sampled module ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_LINES_MODULEFILES_H
#define CYGNET_COMMAND_LINES_MODULEFILES_H

#include "lines/SymbolNames.h"
#include "model/Profile.h"

namespace cygnet {

struct ModuleFile {
  std::string Path;
  /// Whether it calls Cygnet's runtime.
  bool HasProbes = false;
  SymbolNames Names;
};

/// Finds the module itself, or a separate debug file with its build id. The
/// error says what became of it.
llvm::Expected<ModuleFile>
findModuleFile(const ModuleInfo &Module,
               llvm::ArrayRef<std::string> DebugFolders);

/// Returns \p DebugFolders, followed by the system's folder of debug files.
std::vector<std::string>
withSystemDebugFolder(llvm::ArrayRef<std::string> DebugFolders);

} // namespace cygnet

#endif // CYGNET_COMMAND_LINES_MODULEFILES_H
