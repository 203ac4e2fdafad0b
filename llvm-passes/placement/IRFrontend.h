//===- IRFrontend.h - Source facts without an AST -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_PLACEMENT_IRFRONTEND_H
#define CYGNET_PLACEMENT_IRFRONTEND_H

#include "placement/Frontend.h"
#include "llvm/IR/Module.h"

namespace cygnet {

bool isFortran(const llvm::Module &M);

/// Whether Clang asked for hooks in \p F, or has already put them there.
bool hasStockHooks(const llvm::Function &F);

class IRFrontend final : public Frontend {
public:
  explicit IRFrontend(const llvm::Module &M);

  std::optional<SourceFacts> describe(llvm::StringRef Symbol) override;
  Identity describeGenerated(const llvm::Function &F) override;
  std::string recordedPath(llvm::StringRef Path) override;
  void warn(const Finding &InList) override;
  void warn(const llvm::Function *Where, const llvm::Twine &Message) override;

private:
  Identity identify(llvm::StringRef Symbol) const;

  const llvm::Module &M;
  std::string Directory;
  bool IsFortran;
  /// Then a function that has none was marked `no_instrument_function`.
  bool HasStockHooks;
};

} // namespace cygnet

#endif // CYGNET_PLACEMENT_IRFRONTEND_H
