//===- Diagnostics.h - Where warnings go ----------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_DIAGNOSTICS_H
#define CYGNET_DIAGNOSTICS_H

#include "selection/ListWarning.h"

namespace llvm {
class Function;
} // namespace llvm

namespace cygnet {

/// Clang prints warnings through its own engine. `opt` and Flang print them to
/// standard error.
class Diagnostics {
public:
  virtual ~Diagnostics() = default;

  virtual void warn(const ListWarning &Warning) = 0;
  /// Warns about \p F, or about the whole module if \p F is null.
  virtual void warn(const llvm::Function *F, const llvm::Twine &Message) = 0;
};

} // namespace cygnet

#endif // CYGNET_DIAGNOSTICS_H
