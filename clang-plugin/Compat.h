//===- Compat.h - Differences between Clang versions ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_CLANG_PLUGIN_COMPAT_H
#define CYGNET_CLANG_PLUGIN_COMPAT_H

#include "selection/Rule.h"
#include "clang/Basic/CodeGenOptions.h"
#include <optional>

namespace cygnet {

/// The list section for the PGO counters that are on. The enumeration changed
/// its name and home in Clang 21, but its values are those of Section.
inline std::optional<Section>
counterSection(const clang::CodeGenOptions &Flags) {
  auto Kind = static_cast<unsigned>(Flags.getProfileInstr());
  if (Kind == 0 || Kind >= std::size(SectionNames))
    return std::nullopt;
  return static_cast<Section>(Kind);
}

} // namespace cygnet

#endif // CYGNET_CLANG_PLUGIN_COMPAT_H
