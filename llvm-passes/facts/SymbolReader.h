//===- SymbolReader.h - Source facts without an AST -----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_FACTS_SYMBOLREADER_H
#define CYGNET_FACTS_SYMBOLREADER_H

#include "facts/SourceFacts.h"
#include "llvm/IR/Module.h"

namespace cygnet {

/// Flang's symbol for the main program.
inline constexpr llvm::StringRef FortranMainSymbol = "_QQmain";

/// Answers from symbols and debug information, under `opt` and Flang.
class SymbolReader final : public SourceReader {
public:
  explicit SymbolReader(const llvm::Module &M);

  std::optional<SourceFacts> describe(llvm::StringRef Symbol) override;
  Identity describeGenerated(llvm::StringRef Symbol) override {
    return identify(Symbol);
  }
  std::string recordedPath(llvm::StringRef Path) override;

private:
  Identity identify(llvm::StringRef Symbol) const;

  const llvm::Module &M;
  std::string Directory;
  bool IsFortran;
  /// Clang asked for hooks in some function of the module. In such a module, a
  /// function without that request was marked `no_instrument_function`.
  bool HasStockHooks;
};

} // namespace cygnet

#endif // CYGNET_FACTS_SYMBOLREADER_H
