//===- Remarks.cpp - Plans as optimisation remarks ------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Remarks.h"
#include "selection/Names.h"
#include "selection/Quote.h"
#include "selection/Record.h"
#include "llvm/IR/DiagnosticHandler.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace cygnet {

bool wantsRemarks(const LLVMContext &Context) {
  return Context.getLLVMRemarkStreamer() ||
         Context.getDiagHandlerPtr()->isAnyRemarkEnabled(RemarkPass);
}

template <typename RemarkT>
static void emitRemark(const Function &F, StringRef RemarkName,
                       const Identity &Id, const std::string &Outcome,
                       StringRef Reason) {
  using Argument = DiagnosticInfoOptimizationBase::Argument;
  RemarkT Remark(RemarkPass, RemarkName, F.getSubprogram(), &F.getEntryBlock());
  Remark << Outcome << Argument("Reason", Reason)
         << DiagnosticInfoOptimizationBase::setExtraArgs();
  writeIdentity(Id, [&](StringRef Key, StringRef Text) {
    Remark << Argument(Key, Text);
  });
  F.getContext().diagnose(Remark);
}

/// Emits "'NAME' gets CODE: REASON" or "'NAME' gets no CODE: REASON".
static void remarkVerdict(const Function &F, const Identity &Id, StringRef Name,
                          StringRef Code, const Verdict &Answer) {
  std::string Outcome =
      (quote(Name) + (Answer.isAllowed() ? " gets " : " gets no ") + Code +
       ": ")
          .str();
  if (Answer.isAllowed())
    emitRemark<OptimizationRemark>(F, "Selected", Id, Outcome, Answer.reason());
  else
    emitRemark<OptimizationRemarkMissed>(F, "NotSelected", Id, Outcome,
                                         Answer.reason());
}

static StringRef regionSuffix(format::SiteKind Region) {
  switch (Region) {
  case format::SiteKind::Parallel:
    return " [parallel]";
  case format::SiteKind::Teams:
    return " [teams]";
  case format::SiteKind::Task:
    return " [task]";
  case format::SiteKind::Target:
    return " [target]";
  default:
    llvm_unreachable("no function holds the code of such a site");
  }
}

/// Returns the remarks' word for the probes, or an empty string if the module
/// gets no remarks about probes.
static StringRef describeProduct(Product Output) {
  switch (Output) {
  case Product::Nothing:
  case Product::Exclusions:
    return "";
  case Product::Hooks:
  case Product::DeviceOff:
    return "hooks";
  case Product::Profile:
    return "probes";
  case Product::DeviceCounts:
    return "device counters";
  }
  llvm_unreachable("unknown product");
}

void remarkPlans(const LLVMContext &Context, const Mode &ModuleMode,
                 const ModuleFacts &Facts, const ModulePlan &Planned) {
  if (!wantsRemarks(Context))
    return;
  auto RemarkAll = [&](StringRef Code, Verdict Plan::*Answer) {
    for (auto [Defined, FunctionPlan] :
         zip_equal(Facts.Functions, Planned.Functions)) {
      std::string Name = displayName(Defined.Source.Id);
      if (Defined.Region)
        Name += regionSuffix(*Defined.Region);
      remarkVerdict(*Defined.F, Defined.Source.Id, Name, Code,
                    FunctionPlan.*Answer);
    }
  };
  if (ModuleMode.Flags.CounterSection)
    RemarkAll("PGO counters", &Plan::CounterVerdict);
  if (StringRef Code = describeProduct(ModuleMode.Output); !Code.empty())
    RemarkAll(Code, &Plan::ProbeVerdict);
}

void remarkAnalysis(const Function &F, StringRef RemarkName, const Identity &Id,
                    const std::string &Outcome, StringRef Reason) {
  emitRemark<OptimizationRemarkAnalysis>(F, RemarkName, Id, Outcome, Reason);
}

void remarkLateRejection(const Plan &Planned) {
  const Function &F = *Planned.F;
  if (!wantsRemarks(F.getContext()))
    return;
  Identity Id;
  Id.Symbols.emplace_back(F.getName());
  remarkVerdict(F, Id, displayName(Id), "instrumentation after all",
                Planned.ProbeVerdict);
}

} // namespace cygnet
