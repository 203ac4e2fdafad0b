//===- PatternSet.h - Many patterns, matched at once ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Patterns without wildcards are kept in a hash table. The others are kept in
// an n-gram index: each is filed under one *gram*, a run of up to seven bytes
// that every name which it matches must contain. For example:
//
//   Pattern      Filed under
//   main         Literals["main"]
//   io_*         ByGram["io_"]
//   mesh::*_2d   ByGram["mesh::"]
//   *            Unindexed
//
// To match `io_read`, the set looks up the whole name in Literals, and each of
// its substrings of 3 and 6 bytes in ByGram. It then runs only `io_*` and `*`.
// So the cost of a query depends on the length of the name and on the number of
// patterns that nearly match it, not on the size of the set.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_SELECTION_PATTERNSET_H
#define CYGNET_SELECTION_PATTERNSET_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/GlobPattern.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/StringSaver.h"
#include <deque>
#include <variant>
#include <vector>

namespace cygnet {

enum class Syntax : uint8_t {
  /// llvm::GlobPattern, with braces.
  Glob,
  /// Anchored, with `*` for `.*`, as in a `#!special-case-list-v1` list.
  Regex,
  /// fnmatch(3) with no flags.
  Fnmatch,
};

class PatternSet {
public:
  /// The most patterns with wildcards, after braces are expanded.
  static constexpr size_t MaxWildcards = 200'000;
  /// The most patterns with no fixed text to index them by. Every query tries
  /// all of those.
  static constexpr size_t MaxUnindexed = 10'000;

  /// Makes match() report \p Id for what \p Pattern matches.
  llvm::Error add(llvm::StringRef Pattern, Syntax Kind, unsigned Id);

  /// Calls \p OnMatch with the id of each matching pattern, perhaps repeatedly.
  /// Its second argument is true for a pattern without wildcards.
  void match(llvm::StringRef Name,
             llvm::function_ref<void(unsigned, bool)> OnMatch) const;

  bool empty() const { return Literals.empty() && Wildcards.empty(); }

private:
  struct Wildcard {
    /// A `const char *` is a pattern for fnmatch.
    std::variant<llvm::GlobPattern, llvm::Regex, const char *> Matcher;
    unsigned Id;
    bool matches(const std::string &Name) const;
  };

  llvm::Error addGlob(llvm::StringRef Pattern, Syntax Kind, unsigned Id);
  llvm::Error addRegex(llvm::StringRef Pattern, unsigned Id);
  llvm::Error index(Wildcard Pattern, llvm::ArrayRef<std::string> FixedRuns);

  llvm::BumpPtrAllocator Memory;
  /// Maps the text of each pattern without wildcards to its ids.
  llvm::StringMap<llvm::SmallVector<unsigned, 1>> Literals;
  std::deque<Wildcard> Wildcards;
  /// The number of patterns with wildcards, once braces are expanded.
  size_t Expansions = 0;
  /// Maps a gram to the indices of the Wildcards that are filed under it.
  llvm::DenseMap<uint64_t, llvm::SmallVector<unsigned, 1>> ByGram;
  /// Bit N is set if a gram of N bytes is in use.
  unsigned GramLengths = 0;
  std::vector<unsigned> Unindexed;
};

/// Returns a glob that matches \p Text and nothing else.
std::string escapeGlob(llvm::StringRef Text);

} // namespace cygnet

#endif // CYGNET_SELECTION_PATTERNSET_H
