//===- ModuleFiles.h - Finding the file of a sampled module ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_SYMBOLS_MODULEFILES_H
#define CYGNET_COMMAND_SYMBOLS_MODULEFILES_H

#include "symbols/SymbolNames.h"
#include "llvm/Support/Path.h"

namespace cygnet {

/// The program or a library, as it was when it was sampled.
struct ModuleInfo {
  std::string File;
  std::string BuildId;
  uint64_t FileSize = 0;
  uint64_t ModifiedUnixSeconds = 0;

  auto key() const {
    return std::tie(File, BuildId, FileSize, ModifiedUnixSeconds);
  }
  bool isRuntime() const {
    return llvm::sys::path::filename(File).starts_with("libcygnet.so");
  }
  bool operator<(const ModuleInfo &Other) const { return key() < Other.key(); }
};

struct ModuleFile {
  std::string Path;
  /// Whether Cygnet compiled some of it.
  bool HasProbes = false;
  SymbolNames Names;
  /// The section .comment, which has the checksums of its sources.
  std::string Comments;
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

#endif // CYGNET_COMMAND_SYMBOLS_MODULEFILES_H
