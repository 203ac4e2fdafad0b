//===- Deferred.cpp - Probes that wait for inlining -----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "emit/Deferred.h"
#include "cygnet/EntryPoints.h"
#include "emit/Attributes.h"
#include "facts/HookNames.h"
#include "selection/Quote.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace cygnet {

static constexpr StringRef PlanMetadata = CYGNET_ENTRY_NAME(plan);

namespace {
enum PlanField : uint8_t {
  KindField,
  MinSizeField,
  AddedNoBuiltinField,
  SiteField,
  PlanFieldCount
};
} // namespace

/// Stops the optimiser from concluding that \p F has no side effects, which its
/// hooks will have. LLVM infers no attributes from the body of a `nobuiltin`
/// function, but still inlines it. Returns whether the attribute is new.
static bool blockInference(Function &F) {
  bool IsNew = !F.hasFnAttribute(Attribute::NoBuiltin);
  F.addFnAttr(Attribute::NoBuiltin);
  admitSideEffects(F);
  return IsNew;
}

static MDNode *encodeProbe(LLVMContext &Context, const Probe &Code,
                           bool AddedNoBuiltin) {
  Metadata *Fields[PlanFieldCount] = {};
  Fields[KindField] = MDString::get(Context, probeKindName(Code.Kind));
  Fields[MinSizeField] = ConstantAsMetadata::get(
      ConstantInt::get(Type::getInt32Ty(Context), Code.MinSize));
  Fields[AddedNoBuiltinField] =
      ConstantAsMetadata::get(ConstantInt::getBool(Context, AddedNoBuiltin));
  Fields[SiteField] = MDString::get(Context, Code.Site);
  return MDNode::get(Context, Fields);
}

void deferProbe(Function &F, const Probe &Code) {
  assert(Code.Kind != ProbeKind::None && !F.getMetadata(PlanMetadata) &&
         "a function waits for exactly one probe");
  bool AddedNoBuiltin = callsHooks(Code.Kind) && blockInference(F);
  F.setMetadata(PlanMetadata,
                encodeProbe(F.getContext(), Code, AddedNoBuiltin));
}

void storeProbe(Instruction &Holder, const Probe &Code) {
  Holder.setMetadata(PlanMetadata, encodeProbe(Holder.getContext(), Code,
                                               /*AddedNoBuiltin=*/false));
}

void deferStoredProbe(Instruction &Holder) {
  if (MDNode *Stored = Holder.getMetadata(PlanMetadata))
    Holder.getFunction()->setMetadata(PlanMetadata, Stored);
}

static Error unreadablePlan(const Function &F) {
  return createStringError("cannot read the plan of " + quote(F.getName()) +
                           "; use one version of Cygnet for all steps of a "
                           "compile");
}

Expected<Probe> takeDeferredProbe(Function &F) {
  MDNode *Node = F.getMetadata(PlanMetadata);
  if (!Node)
    return Probe();
  F.setMetadata(PlanMetadata, nullptr);

  // The IR may have been edited, or planned by another version of Cygnet.
  auto Field = [&](PlanField Index) -> Metadata * {
    return Node->getNumOperands() == PlanFieldCount
               ? Node->getOperand(Index).get()
               : nullptr;
  };
  auto *KindName = dyn_cast_or_null<MDString>(Field(KindField));
  auto *MinSize =
      mdconst::dyn_extract_or_null<ConstantInt>(Field(MinSizeField));
  auto *AddedNoBuiltin =
      mdconst::dyn_extract_or_null<ConstantInt>(Field(AddedNoBuiltinField));
  auto *Site = dyn_cast_or_null<MDString>(Field(SiteField));
  std::optional<ProbeKind> Kind =
      KindName ? parseProbeKind(KindName->getString()) : std::nullopt;
  if (!Kind || !MinSize || !AddedNoBuiltin || !Site ||
      (!callsHooks(*Kind) && Site->getLength() < sizeof(layout::Site)))
    return unreadablePlan(F);
  if (!AddedNoBuiltin->isZero())
    F.removeFnAttr(Attribute::NoBuiltin);
  return Probe{*Kind, static_cast<unsigned>(MinSize->getLimitedValue()),
               Site->getString().str()};
}

static constexpr StringRef CallsMetadata = CYGNET_ENTRY_NAME(library_calls);
static constexpr StringRef Provisional = "provisional", Final = "final";

static MDNode *encodePolicy(LLVMContext &Context,
                            const LibraryCallPolicy &Policy) {
  Metadata *Fields[] = {
      MDString::get(Context, Policy.IsProvisional ? Provisional : Final),
      MDString::get(Context, probeKindName(Policy.Kind)),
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

void deferLibraryCalls(ArrayRef<Function *> Callers,
                       const LibraryCallPolicy &Policy) {
  if (!Callers.empty())
    setPolicy({{}, SmallVector<Function *>(Callers)},
              encodePolicy(Callers.front()->getContext(), Policy));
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
  std::optional<ProbeKind> Kind =
      Fields.size() == 5 ? parseProbeKind(Fields[1]) : std::nullopt;
  if (Kind != ProbeKind::Path && Kind != ProbeKind::PathUnderRoots)
    return std::nullopt;
  return LibraryCallPolicy{*Kind,
                           Fields[0] == Provisional,
                           {Fields[2].str(), Fields[3].str()},
                           Fields[4].str()};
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
    if (!Policy->IsProvisional)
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
    if (!Policy || !std::exchange(Policy->IsProvisional, false))
      continue;
    setPolicy(Waiting, encodePolicy(M.getContext(), *Policy));
    IsChanged = true;
  }
  return IsChanged;
}

void leaveToCodeGenerator(Function &F, ProbeKind Kind) {
  assert((Kind == ProbeKind::Hooks || Kind == ProbeKind::BareHook) &&
         "the code generator inserts only plain hooks");
  assert(!F.hasFnAttribute(StockLateEntry) && "-pg has taken the attribute");
  F.addFnAttr(StockLateEntry, Kind == ProbeKind::Hooks ? EnterHook : BareHook);
  if (Kind == ProbeKind::Hooks)
    F.addFnAttr(StockLateExit, ExitHook);
  // No later pass of Cygnet's runs, so this `nobuiltin` stays.
  blockInference(F);
}

} // namespace cygnet
