//===- Annexes.h - Adding to a counter of the current path ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_EMIT_PATH_ANNEXES_H
#define CYGNET_EMIT_PATH_ANNEXES_H

#include "cygnet/Format.h"
#include "llvm/IR/IRBuilder.h"

namespace cygnet {

/// The first counter of a record, with the runtime's functions that add to it.
struct AnnexCounter {
  format::Tag Record;
  /// These are as for emitCountingCall.
  llvm::StringRef Usual, Anywhere;
  /// The runtime is not called where no call is collected.
  bool SkipsUncollected = true;

  /// Emits a call of the runtime before \p Next.
  void addByRuntime(llvm::Instruction &Next, llvm::Value *Amount) const;

  /// Emits inline code before \p Next. It finds an edge as a path probe does,
  /// but adds \p Amount in place of one call, and keeps the current row. If
  /// \p NeedsRuntime is given and true, the code calls the runtime anyway.
  void add(llvm::Instruction &Next, llvm::Value *Amount,
           llvm::Value *NeedsRuntime = nullptr) const;
};

} // namespace cygnet

#endif // CYGNET_EMIT_PATH_ANNEXES_H
