//===- ShortNames.h - C++ names that fit in a column ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_TEXT_SHORTNAMES_H
#define CYGNET_COMMAND_TEXT_SHORTNAMES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <string>

namespace cygnet {

/// The demangler recurses, so a longer symbol is shown as it is.
inline constexpr size_t MaxDemangledBytes = 8192;

inline constexpr size_t UsualNameBytes = 72;

/// Returns \p Label as people write it: without ABI tags and inline namespaces,
/// and with `std::string` for its long form.
std::string tidyLabel(llvm::StringRef Label);

/// Returns \p Label tidied, and shortened to \p Width bytes. Inner template
/// arguments are dropped first, then outer ones, long parameter lists, and the
/// scopes of what is left.
std::string shortLabel(llvm::StringRef Label, size_t Width = UsualNameBytes);

/// Shortens each of \p Labels, but keeps the parts that tell them apart:
///
///   has<std::map<std::string, Node*, ...    has<std::map<..., Node*, ...>>
///   has<std::map<std::string, Rule*, ...    has<std::map<..., Rule*, ...>>
std::vector<std::string> shortLabels(llvm::ArrayRef<llvm::StringRef> Labels,
                                     size_t Width = UsualNameBytes);

/// Shortens a path such as `a > b > c` or `c < b < a` to \p Width bytes, by its
/// least telling frames and then by the names of the rest.
std::string shortPath(llvm::StringRef Path, size_t Width);

// These put `...` in place of one end of a text that has over \p Width bytes.
std::string shortenFromStart(llvm::StringRef Text, size_t Width);
std::string shortenFromEnd(llvm::StringRef Text, size_t Width);

/// Whether \p Short is \p Label with `...` in place of some parts.
bool isShortFor(llvm::StringRef Short, llvm::StringRef Label);

} // namespace cygnet

#endif // CYGNET_COMMAND_TEXT_SHORTNAMES_H
