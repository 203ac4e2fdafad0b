//===- Counters.h - Keeping PGO counters out of a function ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_PROBES_COUNTERS_H
#define CYGNET_PROBES_COUNTERS_H

#include "selection/Rule.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/IR/Module.h"

namespace cygnet {

/// IR counters obey attributes. Clang's own are in the IR before Cygnet sees
/// it, so they are taken out again, with their coverage records.
class CounterRemover {
public:
  explicit CounterRemover(llvm::Module &M) : M(M) {}

  void exclude(llvm::Function &F, Action How);
  /// Also drops the records of functions that were never emitted and that
  /// \p IsExcluded rejects.
  void finish(llvm::function_ref<bool(llvm::StringRef Symbol)> IsExcluded);

private:
  void dropCoverageRecord(llvm::GlobalVariable &NameVariable);

  llvm::Module &M;
  llvm::SmallPtrSet<llvm::GlobalVariable *, 16> Dropped;
};

} // namespace cygnet

#endif // CYGNET_PROBES_COUNTERS_H
