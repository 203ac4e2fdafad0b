//===- ScorepFilter.h - Score-P's filter files ----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_SELECTION_SCOREPFILTER_H
#define CYGNET_SELECTION_SCOREPFILTER_H

#include "selection/Identity.h"
#include "selection/PatternSet.h"
#include "selection/TextFile.h"
#include <optional>

namespace cygnet {

/// Everything starts included and the last matching pattern wins. A function is
/// left out when its file or its name is. This filter keeps only `io_open` of
/// the functions that start with `io_`:
///
///   SCOREP_REGION_NAMES_BEGIN
///     EXCLUDE io_*
///     INCLUDE io_open
///   SCOREP_REGION_NAMES_END
class ScorepFilter {
public:
  /// Appends the patterns of \p File.
  llvm::Error add(const TextFile &File);

  bool empty() const { return Entries.empty(); }

  /// Returns the pattern that excludes \p Function, with its file and line.
  std::optional<std::string> findExclusion(const Identity &Function) const;

private:
  struct Entry {
    std::string Pattern;
    unsigned FileIndex;
    unsigned Line;
    bool Excludes;
  };
  enum class Block : uint8_t { None, Files, Regions };
  struct ParserState {
    Block Open = Block::None;
    std::optional<bool> Excludes;
    bool Mangled = false;
  };

  llvm::Error parseWord(llvm::StringRef Word, unsigned Line,
                        ParserState &Parser);

  std::vector<std::string> FileNames;
  std::vector<Entry> Entries;
  PatternSet Files;
  PatternSet Names;
  PatternSet Symbols;
};

} // namespace cygnet

#endif // CYGNET_SELECTION_SCOREPFILTER_H
