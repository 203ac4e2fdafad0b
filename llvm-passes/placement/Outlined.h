//===- Outlined.h - Where generated functions came from -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// OpenMP regions and thunks have no declaration of their own. They follow the
// function that the user wrote.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_PLACEMENT_OUTLINED_H
#define CYGNET_PLACEMENT_OUTLINED_H

#include "cygnet/Format.h"
#include "llvm/IR/Function.h"
#include <optional>

namespace cygnet {

/// Whether \p Symbol is that of a function made for an OpenMP directive.
bool hasOpenMPName(llvm::StringRef Symbol);

struct Origin {
  /// The function that the user wrote. A device module may not have it.
  std::string Symbol;
  /// Set for the one function that holds a region's code, and not for the
  /// wrappers and helpers around it.
  std::optional<format::SiteKind> Region;
  /// The directive's line, or 0.
  unsigned Line = 0;
};

std::optional<Origin> findOrigin(const llvm::Function &Generated);

} // namespace cygnet

#endif // CYGNET_PLACEMENT_OUTLINED_H
