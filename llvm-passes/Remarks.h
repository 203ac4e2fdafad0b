//===- Remarks.h - Verdicts as optimisation remarks -----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// `-Rpass=cygnet`, `-Rpass-missed=cygnet` and `-fsave-optimization-record`.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_REMARKS_H
#define CYGNET_REMARKS_H

#include "selection/Identity.h"
#include "llvm/IR/Function.h"

namespace cygnet {

bool wantsRemarks(const llvm::LLVMContext &Context);

/// Says that \p F "gets WHAT: REASON", or "gets no WHAT: REASON".
void remarkVerdict(const llvm::Function &F, const Identity &Who,
                   llvm::StringRef Name, llvm::StringRef What, bool Gets,
                   llvm::StringRef Reason);

std::string tooSmallReason(unsigned MinSize);
void remarkTooSmall(const llvm::Function &F, unsigned MinSize);

} // namespace cygnet

#endif // CYGNET_REMARKS_H
