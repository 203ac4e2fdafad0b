//===- Symbolizer.h - From an address to its functions and line -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// This is the only part of the command that opens the profiled program. It uses
// a file only if that is the very build that ran.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_SYMBOLS_SYMBOLIZER_H
#define CYGNET_COMMAND_SYMBOLS_SYMBOLIZER_H

#include "symbols/ModuleFiles.h"
#include "llvm/DebugInfo/DIContext.h"
#include <map>

namespace llvm::symbolize {
class LLVMSymbolizer;
} // namespace llvm::symbolize

namespace cygnet {

class Symbolizer {
public:
  /// \p DebugFolders are searched for programs, libraries and separate debug
  /// files, by name and by build id, besides the usual places.
  explicit Symbolizer(std::vector<std::string> DebugFolders);
  ~Symbolizer();

  /// Returns null if the module never was a file, or if that cannot be used.
  const ModuleFile *open(const ModuleInfo &Module);

  /// Returns the functions that have the instruction at \p Offset, from the one
  /// that was inlined last to the one that has a symbol. If nothing is known,
  /// the result is empty.
  llvm::ArrayRef<llvm::DILineInfo> framesAt(const ModuleFile &File,
                                            uint64_t Offset);

  /// Whether framesAt has found a source line in a file that has probes.
  bool hasFoundLines() const { return HasFoundLines; }

  /// Says what has become of each file that could not be used.
  std::vector<std::string> Problems;

private:
  bool HasFoundLines = false;
  std::vector<std::string> DebugFolders;
  std::unique_ptr<llvm::symbolize::LLVMSymbolizer> Reader;
  std::map<ModuleInfo, std::optional<ModuleFile>> Files;
  std::map<std::pair<const ModuleFile *, uint64_t>,
           std::vector<llvm::DILineInfo>>
      Frames;
};

} // namespace cygnet

#endif // CYGNET_COMMAND_SYMBOLS_SYMBOLIZER_H
