//===- InlineOnly.h - Functions that must be inlined ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Some functions compile or link only because every call to them is inlined:
//
//   static inline void out(int Port) { asm("outb %%al, %0" : : "i"(Port)); }
//
// A copy of `out` that stands alone has no constant for its asm.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_FACTS_INLINEONLY_H
#define CYGNET_FACTS_INLINEONLY_H

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Module.h"

namespace cygnet {

/// Returns the functions that may fail to compile or link unless every call is
/// inlined. It errs on the side of returning too many.
llvm::SetVector<llvm::Function *> findInlineOnly(llvm::Module &M);

} // namespace cygnet

#endif // CYGNET_FACTS_INLINEONLY_H
