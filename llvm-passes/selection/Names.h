//===- Names.h - The ways to write a function's name ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_SELECTION_NAMES_H
#define CYGNET_SELECTION_NAMES_H

#include "selection/Identity.h"
#include "llvm/ADT/StringRef.h"

namespace cygnet {

/// \p Symbol without what clones and unique internal names add to it.
llvm::StringRef baseSymbol(llvm::StringRef Symbol);

/// `mesh::Grid<int>::at`, for a C++ or Fortran symbol; else the base symbol.
std::string qualifiedName(llvm::StringRef Symbol);

/// `(int, char const*) const`, for a C++ symbol; else nothing.
std::string parameterList(llvm::StringRef Symbol);

/// The name to show in a message.
std::string displayName(const Identity &Function);

/// \p Name without `<...>`, and without the parameters of enclosing functions.
std::string withoutTemplateArguments(llvm::StringRef Name);

/// \p Name with only the blanks that separate two words.
std::string withoutSpareBlanks(llvm::StringRef Name);

/// Every name by which a function rule can match \p Function, without spare
/// blanks. Those with parameters are detailed.
Spellings nameSpellings(const Identity &Function, bool WithParameters);

/// The name in which GCC looks for the words of `exclude-function-list`.
std::string gccName(const Identity &Function);

} // namespace cygnet

#endif // CYGNET_SELECTION_NAMES_H
