//===- Remarks.h - Plans as optimisation remarks --------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Users see these with `-Rpass=cygnet`, `-Rpass-missed=cygnet` and
// `-fsave-optimization-record`:
//
//   'solve' gets hooks: no rule matches, and the default is 'allow'
//   'log' gets no hooks: 'function:log=skip' at app.list:1
//===----------------------------------------------------------------------===//

#ifndef CYGNET_REMARKS_H
#define CYGNET_REMARKS_H

#include "plan/Mode.h"
#include "plan/Plan.h"
#include "llvm/IR/LLVMContext.h"

namespace cygnet {

/// Emits a remark for each function, with what it gets and why.
void remarkPlans(const llvm::LLVMContext &Context, const Mode &ModuleMode,
                 const ModuleFacts &Facts, const ModulePlan &Planned);

/// Emits the remark that a selected function gets no probe after all.
void remarkLateRejection(const Plan &Planned);

/// Emits \p Outcome and \p Reason as a remark about \p Id, for
/// `-Rpass-analysis=cygnet`.
void remarkAnalysis(const llvm::Function &F, llvm::StringRef RemarkName,
                    const Identity &Id, const std::string &Outcome,
                    llvm::StringRef Reason);

bool wantsRemarks(const llvm::LLVMContext &Context);

} // namespace cygnet

#endif // CYGNET_REMARKS_H
