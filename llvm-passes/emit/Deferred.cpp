//===- Deferred.cpp - Probes that wait for inlining -----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "emit/Deferred.h"
#include "cygnet/EntryPoints.h"
#include "emit/Attributes.h"
#include "facts/HookNames.h"
#include "selection/Quote.h"
#include "llvm/IR/Constants.h"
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
  Fields[KindField] = MDString::get(Context, probeName(Code));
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

Error unreadablePlan(const Function &F) {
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
  std::optional<Probe> Code =
      KindName ? parseProbeName(KindName->getString()) : std::nullopt;
  if (!Code || !MinSize || !AddedNoBuiltin || !Site ||
      (!callsHooks(Code->Kind) && Site->getLength() < sizeof(layout::Site)))
    return unreadablePlan(F);
  if (!AddedNoBuiltin->isZero())
    F.removeFnAttr(Attribute::NoBuiltin);
  Code->MinSize = MinSize->getLimitedValue();
  Code->Site = Site->getString();
  return *Code;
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
