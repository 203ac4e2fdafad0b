//===- SourceFacts.h - What the source says of a function -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_FACTS_SOURCEFACTS_H
#define CYGNET_FACTS_SOURCEFACTS_H

#include "cygnet/Format.h"
#include "selection/Identity.h"
#include "llvm/ADT/StringRef.h"
#include <optional>

namespace cygnet {

struct SourceFacts {
  Identity Id;
  /// The reason why the function is never instrumented, or an empty string.
  llvm::StringRef NeverBecause;
  /// The source says `no_instrument_function`.
  bool IsMarkedUninstrumented = false;
  /// The function is a constructor or destructor variant that only calls
  /// another variant.
  bool IsForwarder = false;
  /// The compiler declared this member. Only a rule that names it selects it.
  bool IsImplicit = false;
  bool IsDeviceLibrary = false;
  /// The function is a member of an `extern template`, so another file most
  /// likely defines it.
  bool IsInstantiatedElsewhere = false;
};

/// Says where a generated function came from. OpenMP regions and thunks have no
/// declaration of their own, so they follow the function that the user wrote.
struct Origin {
  /// The function that the user wrote. A device module may not have it.
  std::string Symbol;
  /// Set for the one function that holds a region's code, and not for the
  /// wrappers and helpers around it.
  std::optional<format::SiteKind> Region;
  /// The directive's line, or 0.
  unsigned Line = 0;
};

/// Answers questions about the source. In Clang, ASTReader answers from the
/// AST. Under `opt` and Flang, SymbolReader answers from symbols and debug
/// information.
class SourceReader {
public:
  virtual ~SourceReader() = default;

  /// Returns nothing if the source has no function called \p Symbol. The module
  /// need not have the function.
  virtual std::optional<SourceFacts> describe(llvm::StringRef Symbol) = 0;
  /// Returns the name of the system's header that declares \p Symbol, or an
  /// empty string if there is none or that is not known.
  virtual std::string findSystemHeader(llvm::StringRef /*Symbol*/) {
    return "";
  }

  /// Identifies a function that the compiler generated.
  virtual Identity describeGenerated(llvm::StringRef Symbol) = 0;
  /// Returns \p Path as a profile should record it.
  virtual std::string recordedPath(llvm::StringRef Path) = 0;
};

} // namespace cygnet

#endif // CYGNET_FACTS_SOURCEFACTS_H
