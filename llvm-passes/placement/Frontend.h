//===- Frontend.h - What the source says of a function --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Clang answers from its AST. Under `opt` and Flang, IRFrontend answers from
// symbols and debug information.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_PLACEMENT_FRONTEND_H
#define CYGNET_PLACEMENT_FRONTEND_H

#include "selection/Finding.h"
#include "selection/Identity.h"
#include "llvm/IR/Function.h"
#include <optional>

namespace cygnet {

struct SourceFacts {
  Identity Who;
  /// Why this is never an event, or nothing.
  llvm::StringRef NeverBecause;
  /// A constructor or destructor variant that only calls another.
  bool IsForwarder = false;
  /// A member that the compiler declared. Only a rule that names it selects it.
  bool IsImplicit = false;
  bool IsDeviceLibrary = false;
  /// The language guarantees a definition outside this file.
  bool HasOutOfLineCopy = false;
};

class Frontend {
public:
  virtual ~Frontend() = default;

  /// Nothing if the source has no such function. The module need not have it.
  virtual std::optional<SourceFacts> describe(llvm::StringRef Symbol) = 0;
  /// For a function that only the compiler knows.
  virtual Identity describeGenerated(const llvm::Function &F) = 0;
  /// \p Path as a profile should record it.
  virtual std::string recordedPath(llvm::StringRef Path) = 0;

  virtual void warn(const Finding &InList) = 0;
  /// \p Where may be null.
  virtual void warn(const llvm::Function *Where,
                    const llvm::Twine &Message) = 0;
};

} // namespace cygnet

#endif // CYGNET_PLACEMENT_FRONTEND_H
