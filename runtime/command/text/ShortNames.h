//===- ShortNames.h - C++ names that fit in a column ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_TEXT_SHORTNAMES_H
#define CYGNET_COMMAND_TEXT_SHORTNAMES_H

#include "llvm/ADT/StringRef.h"
#include <string>

namespace cygnet {

/// The demangler recurses, so a longer symbol is shown as it is.
inline constexpr size_t MaxDemangledBytes = 8192;

/// Returns \p Label shortened to about \p Width bytes. Inner template arguments
/// are dropped first, then outer ones, long parameter lists and outer scopes.
std::string shortLabel(llvm::StringRef Label, size_t Width = 72);

} // namespace cygnet

#endif // CYGNET_COMMAND_TEXT_SHORTNAMES_H
