//===- CallFinder.h - Which calls of a function get nodes -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_LIBRARY_CALLFINDER_H
#define CYGNET_LIBRARY_CALLFINDER_H

#include "facts/SourceFacts.h"
#include "library/CallFacts.h"
#include "selection/Selection.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/IR/InstrTypes.h"

namespace cygnet {

/// A definition with this attribute counts as the library's function whose
/// symbol is the attribute's value.
inline constexpr llvm::StringRef CountsAsAttribute = "cygnet-counts-as";

/// Returns the symbol of the function in another file that \p Call goes to, if
/// the call can have a node, and otherwise an empty string.
std::string findLibrarySymbol(const llvm::CallBase &Call);

/// Returns CallRules::SystemSymbols for the functions that \p M declares.
std::string findSystemSymbols(const llvm::Module &M, SourceReader &Source);

/// Applies the `call:` rules and the default list to the calls of one module.
class LibraryCallFinder {
public:
  struct Choice {
    LibraryFunction Callee;
    Identity Id;
    Verdict Answer;
  };

  /// \p Lists has the `call:` rules of \p Rules.
  LibraryCallFinder(Selection &Lists, const CallRules &Rules, bool IsFortran);

  /// Decides whether calls of \p Symbol get nodes. The result lives as long as
  /// the finder.
  const Choice &choose(llvm::StringRef Symbol);

  /// Returns the calls in \p F that get nodes or name a lock.
  std::vector<LibraryCallFacts> find(llvm::Function &F);
  /// Returns those of \p Calls that get nodes or name a lock.
  std::vector<LibraryCallFacts>
  findAmong(llvm::ArrayRef<llvm::CallBase *> Calls);

private:
  bool isHelper(const llvm::Function &F);

  Selection &Lists;
  llvm::StringSet<> SystemSymbols;
  bool IsFortran;
  llvm::StringMap<Choice> Choices;
  llvm::DenseMap<const llvm::Function *, bool> Helpers;
};

} // namespace cygnet

#endif // CYGNET_LIBRARY_CALLFINDER_H
