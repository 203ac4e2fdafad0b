//===- DeferredCalls.cpp - Library calls that wait for inlining -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "library/DeferredCalls.h"
#include "cygnet/EntryPoints.h"
#include "emit/Deferred.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace cygnet {

static constexpr StringRef CallsMetadata = CYGNET_ENTRY_NAME(library_calls);

static MDNode *encodePolicy(LLVMContext &Context,
                            const LibraryCallPolicy &Policy) {
  Metadata *Fields[] = {MDString::get(Context, probeName(Policy.Code)),
                        MDString::get(Context, Policy.Rules.Globs),
                        MDString::get(Context, Policy.Rules.Expressions),
                        MDString::get(Context, Policy.MainFile)};
  return MDNode::get(Context, Fields);
}

static void setPolicy(const WaitingCalls &Waiting, MDNode *Policy) {
  for (Function *Caller : Waiting.Callers)
    Caller->setMetadata(CallsMetadata, Policy);
  for (CallBase *Call : Waiting.Strays)
    Call->setMetadata(CallsMetadata, Policy);
}

void deferLibraryCalls(const ModulePlan &Planned,
                       const LibraryCallPolicy &Policy) {
  MDNode *Encoded =
      encodePolicy(Planned.Functions.front().F->getContext(), Policy);
  for (const Plan &Caller : Planned.Functions) {
    if (Caller.MayWrapLibraryCalls)
      Caller.F->setMetadata(CallsMetadata, Encoded);
    // A probe that goes in now is inlined anywhere, and these calls go with it.
    if (Caller.isSelected() && Caller.When == Timing::BeforeInlining)
      for (Instruction &I : instructions(*Caller.F))
        if (auto *Call = dyn_cast<CallBase>(&I))
          keepLibraryPolicy(*Call);
  }
}

void keepLibraryPolicy(CallBase &Call) {
  if (MDNode *Policy = Call.getFunction()->getMetadata(CallsMetadata))
    Call.setMetadata(CallsMetadata, Policy);
}

static std::optional<LibraryCallPolicy> decodePolicy(const MDNode &Node) {
  SmallVector<StringRef> Fields;
  for (const MDOperand &Field : Node.operands())
    if (const auto *Text = dyn_cast_or_null<MDString>(Field))
      Fields.push_back(Text->getString());
  std::optional<Probe> Code =
      Fields.size() == 4 ? parseProbeName(Fields[0]) : std::nullopt;
  if (!Code || Code->Kind != ProbeKind::Path)
    return std::nullopt;
  return LibraryCallPolicy{
      *Code, {Fields[1].str(), Fields[2].str()}, Fields[3].str()};
}

/// A call in a function that has a policy loses its own.
static MapVector<MDNode *, WaitingCalls> groupByPolicy(Module &M) {
  MapVector<MDNode *, WaitingCalls> Groups;
  unsigned Kind = M.getContext().getMDKindID(CallsMetadata);
  for (Function &F : M) {
    MDNode *Shared = F.getMetadata(Kind);
    if (Shared)
      Groups[Shared].Callers.push_back(&F);
    for (Instruction &I : instructions(F)) {
      MDNode *Own = isa<CallBase>(I) ? I.getMetadata(Kind) : nullptr;
      if (Own && Shared)
        I.setMetadata(Kind, nullptr);
      else if (Own)
        Groups[Own].Strays.insert(cast<CallBase>(&I));
    }
  }
  return Groups;
}

Expected<std::vector<WaitingCalls>> takeDeferredLibraryCalls(Module &M) {
  std::vector<WaitingCalls> All;
  for (auto &[Node, Waiting] : groupByPolicy(M)) {
    std::optional<LibraryCallPolicy> Policy = decodePolicy(*Node);
    if (!Policy)
      return unreadablePlan(Waiting.Callers.empty()
                                ? *Waiting.Strays.front()->getFunction()
                                : *Waiting.Callers.front());
    if (!Policy->Code.IsProvisional)
      setPolicy(Waiting, nullptr);
    Waiting.Policy = std::move(*Policy);
    All.push_back(std::move(Waiting));
  }
  return All;
}

bool finishLibraryCallPolicies(Module &M) {
  bool IsChanged = false;
  for (auto &[Node, Waiting] : groupByPolicy(M)) {
    std::optional<LibraryCallPolicy> Policy = decodePolicy(*Node);
    if (!Policy || !std::exchange(Policy->Code.IsProvisional, false))
      continue;
    setPolicy(Waiting, encodePolicy(M.getContext(), *Policy));
    IsChanged = true;
  }
  return IsChanged;
}

} // namespace cygnet
