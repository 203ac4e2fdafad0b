//===- Remarks.cpp - Verdicts as optimisation remarks ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Remarks.h"
#include "selection/Finding.h"
#include "selection/Names.h"
#include "selection/Record.h"
#include "llvm/IR/DiagnosticHandler.h"
#include "llvm/IR/DiagnosticInfo.h"

using namespace llvm;

namespace cygnet {

bool wantsRemarks(const LLVMContext &Context) {
  return Context.getLLVMRemarkStreamer() ||
         Context.getDiagHandlerPtr()->isAnyRemarkEnabled(RemarkPass);
}

template <typename Remark>
static void emitRemark(const Function &F, StringRef Id, const Identity &Who,
                       const std::string &Verdict, StringRef Reason) {
  using Argument = DiagnosticInfoOptimizationBase::Argument;
  Remark Out(RemarkPass, Id, F.getSubprogram(), &F.getEntryBlock());
  Out << Verdict << Argument("Reason", Reason)
      << DiagnosticInfoOptimizationBase::setExtraArgs();
  writeIdentity(
      Who, [&](StringRef Key, StringRef Text) { Out << Argument(Key, Text); });
  F.getContext().diagnose(Out);
}

void remarkVerdict(const Function &F, const Identity &Who, StringRef Name,
                   StringRef What, bool Gets, StringRef Reason) {
  std::string Verdict =
      (quote(Name) + (Gets ? " gets " : " gets no ") + What + ": ").str();
  if (Gets)
    emitRemark<OptimizationRemark>(F, "Selected", Who, Verdict, Reason);
  else
    emitRemark<OptimizationRemarkMissed>(F, "NotSelected", Who, Verdict,
                                         Reason);
}

std::string tooSmallReason(unsigned MinSize) {
  return "it has no loop, and is smaller than 'min-size=" +
         std::to_string(MinSize) + "'";
}

void remarkTooSmall(const Function &F, unsigned MinSize) {
  if (!wantsRemarks(F.getContext()))
    return;
  Identity Who;
  Who.Symbols.emplace_back(F.getName());
  remarkVerdict(F, Who, displayName(Who), "instrumentation after all", false,
                tooSmallReason(MinSize));
}

} // namespace cygnet
