//===- ListParser.h - The syntax of lists ---------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Reads Clang's special case list format as its writer meant it.
// docs/reference/lists.md has the grammar and each difference from Clang.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_SELECTION_LISTPARSER_H
#define CYGNET_SELECTION_LISTPARSER_H

#include "selection/Rule.h"
#include <vector>

namespace cygnet {

inline constexpr size_t MaxRules = 1'000'000;

/// Appends the rules of \p List, which must outlive them, and reports each line
/// that is doubtful or left out.
llvm::Error parseList(const TextFile &List, std::vector<Rule> &Rules,
                      llvm::function_ref<void(ListWarning)> Warn);

} // namespace cygnet

#endif // CYGNET_SELECTION_LISTPARSER_H
