//===- EarlyInserter.h - Probes before inlining ---------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Some functions compile or link only because every call to them is inlined. A
// probe must neither take their address nor make them too costly to inline.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_EARLYINSERTER_H
#define CYGNET_EARLYINSERTER_H

#include "Decisions.h"
#include "Inserter.h"

namespace cygnet {

class EarlyInserter {
public:
  explicit EarlyInserter(llvm::Module &M) : M(M) {}

  void insert(const Decision &Made, const Plan &What, bool NeedsAddress);
  void finish();

private:
  void analyse();
  bool mayTakeAddress(const Decision &Made) const;

  llvm::Module &M;
  std::optional<Inserter> Probes;
  FunctionSet InlineOnly;
  FunctionSet MustStayCheap;
};

} // namespace cygnet

#endif // CYGNET_EARLYINSERTER_H
