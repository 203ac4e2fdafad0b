//===- Names.h - The ways to write a function's name ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_SELECTION_NAMES_H
#define CYGNET_SELECTION_NAMES_H

#include "selection/Identity.h"
#include "llvm/ADT/StringRef.h"

namespace cygnet {

/// Returns \p Symbol without the suffix of a clone or a unique internal name.
llvm::StringRef baseSymbol(llvm::StringRef Symbol);

/// Returns a name such as `mesh::Grid<int>::at` for a C++ or Fortran symbol,
/// and the base symbol for any other.
std::string qualifiedName(llvm::StringRef Symbol);

/// Returns text such as `(int, char const*) const` for a C++ symbol, and an
/// empty string for any other.
std::string parameterList(llvm::StringRef Symbol);

/// Returns the name to show in a message.
std::string displayName(const Identity &Function);

/// Returns the length of an operator's name with brackets, such as
/// `operator<<=`, that starts at \p Position in \p Name. Returns 0 if none
/// does.
size_t operatorLength(llvm::StringRef Name, size_t Position);

/// Returns \p Name without `<...>`, and without the parameters of enclosing
/// functions.
std::string withoutTemplateArguments(llvm::StringRef Name);

/// Returns \p Name without the parts that nobody writes in source: ABI tags,
/// anonymous namespaces and the standard libraries' inline namespaces.
std::string withoutHiddenScopes(llvm::StringRef Name);

/// Returns \p Name with its lambdas spelled as c++filt, perf and gdb do:
/// `{lambda(int)#2}` for LLVM's `'lambda0'(int)`.
std::string withGnuLambdas(llvm::StringRef Name);

/// Returns whether \p C can be part of an identifier.
bool isWordCharacter(char C);

/// Returns \p Name with only the blanks that separate two words.
std::string withoutSpareBlanks(llvm::StringRef Name);

/// Returns every name by which a function rule can match \p Function, without
/// spare blanks. For `_ZN3BoxIiE3getEv` they are `Box<int>::get`, `Box::get`
/// and the symbol. \p WithParameters adds detailed ones, such as
/// `Box::get(void)`.
Spellings nameSpellings(const Identity &Function, bool WithParameters);

/// Returns the name in which GCC looks for the words of
/// `exclude-function-list`.
std::string gccName(const Identity &Function);

} // namespace cygnet

#endif // CYGNET_SELECTION_NAMES_H
