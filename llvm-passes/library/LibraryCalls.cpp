//===- LibraryCalls.cpp - Nodes for calls of libraries --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "library/LibraryCalls.h"
#include "Remarks.h"
#include "cygnet/EntryPoints.h"
#include "emit/Deferred.h"
#include "emit/IRHelpers.h"
#include "facts/Target.h"
#include "library/CallFinder.h"
#include "library/Locks.h"
#include "library/Wrappers.h"
#include "selection/Quote.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace cygnet {

static constexpr StringRef CallsMetadata = CYGNET_ENTRY_NAME(library_calls);

namespace {
struct WaitingCalls {
  LibraryCallPolicy Policy;
  /// The policy applies to every library call in these functions.
  llvm::SmallVector<llvm::Function *> Callers;
  /// These calls carry the policy themselves, since they were inlined into
  /// functions that have none.
  llvm::SmallSetVector<llvm::CallBase *, 0> Strays;
};
} // namespace

static MDNode *encodePolicy(LLVMContext &Context,
                            const LibraryCallPolicy &Policy) {
  Metadata *Fields[] = {MDString::get(Context, probeName(Policy.Code)),
                        MDString::get(Context, Policy.Rules.Globs),
                        MDString::get(Context, Policy.Rules.Expressions),
                        MDString::get(Context, Policy.Rules.SystemSymbols),
                        MDString::get(Context, Policy.MainFile)};
  return MDNode::get(Context, Fields);
}

static void setPolicy(const WaitingCalls &Waiting, MDNode *Policy) {
  for (Function *Caller : Waiting.Callers)
    Caller->setMetadata(CallsMetadata, Policy);
  for (CallBase *Call : Waiting.Strays)
    Call->setMetadata(CallsMetadata, Policy);
}

/// Makes \p Call keep its function's policy, even if it is inlined into a
/// function that has none.
static void keepLibraryPolicy(CallBase &Call) {
  if (MDNode *Policy = Call.getFunction()->getMetadata(CallsMetadata))
    Call.setMetadata(CallsMetadata, Policy);
}

/// Emits a remark for each function that \p M calls but does not define, which
/// says whether its calls get a node.
static void remarkLibraryCalls(const Module &M, const ModulePlan &Planned,
                               Selection &Lists, const CallRules &Rules) {
  if (!wantsRemarks(M.getContext()))
    return;
  LibraryCallFinder Finder(Lists, Rules, isFortran(M));
  StringSet<> Seen;
  for (const Plan &Caller : Planned.Functions)
    for (const Instruction &I : instructions(*Caller.F)) {
      const auto *Call = dyn_cast<CallBase>(&I);
      std::string Symbol = Call ? findLibrarySymbol(*Call) : "";
      if (Symbol.empty() || !Seen.insert(Symbol).second)
        continue;
      const auto &[Callee, Id, Answer] = Finder.choose(Symbol);
      remarkAnalysis(
          *Caller.F, "LibraryCall", Id,
          "calls of " + quote(Callee.Name) +
              (Answer.isAllowed() ? " get a node: " : " get no node: "),
          Answer.reason());
    }
}

static void announceSkippedFunctions(Module &M, const Mode &ModuleMode,
                                     const ModulePlan &Planned,
                                     Selection &Lists) {
  LibraryCallFinder Finder(Lists, {}, /*IsFortran=*/false);
  SmallVector<StringRef> MpiSymbols;
  for (const Function &F : M)
    if (F.isDeclaration() && layout::MpiName(F.getName().str().c_str()))
      MpiSymbols.push_back(F.getName());
  SkippedFunctions Skipped = planSkippedFunctions(
      ModuleMode, Planned, MpiSymbols, [&](StringRef Symbol) {
        return Finder.choose(Symbol).Answer.isAllowed();
      });
  IRBuilder<> Builder(M.getContext());
  auto Announce = [&](StringRef Entry, Value *Argument) {
    callAtStartup(M, Entry, Argument, BeforeUsersConstructors);
  };
  if (Skipped.Allocators)
    Announce(CYGNET_ENTRY_NAME(skip_allocators),
             Builder.getInt64(Skipped.Allocators));
  if (Skipped.HasAllMpi)
    Announce(CYGNET_ENTRY_NAME(skip_mpi),
             ConstantPointerNull::get(Builder.getPtrTy()));
  for (StringRef Symbol : Skipped.OfMpi)
    Announce(CYGNET_ENTRY_NAME(skip_mpi),
             Builder.CreateGlobalString(Symbol, "cygnet.mpi", 0, &M));
}

void deferLibraryCalls(Module &M, const Mode &ModuleMode,
                       const ModuleFacts &Facts, const ModulePlan &Planned,
                       Selection &Lists, SourceReader &Source) {
  announceSkippedFunctions(M, ModuleMode, Planned, Lists);
  std::optional<LibraryCallPolicy> Policy = planLibraryPolicy(
      ModuleMode, Facts, Planned,
      {Lists.callRules(Syntax::Glob), Lists.callRules(Syntax::Regex)});
  if (!Policy)
    return;
  Policy->Rules.SystemSymbols = findSystemSymbols(M, Source);
  remarkLibraryCalls(M, Planned, Lists, Policy->Rules);
  separateTimedLocks(Planned, planTimedLocks(Facts));
  MDNode *Encoded = encodePolicy(M.getContext(), *Policy);
  for (const Plan &Caller : Planned.Functions) {
    if (Caller.MayChangeBody)
      Caller.F->setMetadata(CallsMetadata, Encoded);
    // A function that is probed before inlining may be inlined into one that
    // has no policy, so each of its calls carries the policy too.
    if (Caller.isSelected() && Caller.When == Timing::BeforeInlining)
      for (Instruction &I : instructions(*Caller.F))
        if (auto *Call = dyn_cast<CallBase>(&I))
          keepLibraryPolicy(*Call);
  }
}

static std::optional<LibraryCallPolicy> decodePolicy(const MDNode &Node) {
  SmallVector<StringRef> Fields;
  for (const MDOperand &Field : Node.operands())
    if (const auto *Text = dyn_cast_or_null<MDString>(Field))
      Fields.push_back(Text->getString());
  std::optional<Probe> Code =
      Fields.size() == 5 ? parseProbeName(Fields[0]) : std::nullopt;
  if (!Code || Code->Kind != ProbeKind::Path)
    return std::nullopt;
  return LibraryCallPolicy{*Code,
                           {Fields[1].str(), Fields[2].str(), Fields[3].str()},
                           Fields[4].str()};
}

/// Groups the deferred calls of \p M by their policy. A call in a function that
/// has a policy loses its own.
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

/// Returns the library calls in \p M whose wrapping was deferred, by policy.
/// Removes their metadata, unless the policy is provisional.
static Expected<std::vector<WaitingCalls>> takeDeferredLibraryCalls(Module &M) {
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

Expected<bool> wrapDeferredLibraryCalls(Module &M, ArrayRef<Plan> Probed) {
  auto Waiting = takeDeferredLibraryCalls(M);
  if (!Waiting)
    return Waiting.takeError();
  DenseMap<const Function *, const Plan *> PlanOf;
  for (const Plan &Planned : Probed)
    PlanOf[Planned.F] = &Planned;
  for (const auto &[Policy, Callers, Strays] : *Waiting) {
    auto Lists = Selection::create(
        Filters(), {{"", Policy.Rules.Globs}, {"", Policy.Rules.Expressions}},
        {});
    if (!Lists)
      return Lists.takeError();
    LibraryCallFinder Finder(**Lists, Policy.Rules, isFortran(M));
    std::vector<LibraryCallPlan> Calls;
    for (Function *F : Callers)
      append_range(Calls,
                   planLibraryCalls(Policy, Finder.find(*F), PlanOf.lookup(F)));
    append_range(Calls, planLibraryCalls(Policy,
                                         Finder.findAmong(Strays.getArrayRef()),
                                         /*Caller=*/nullptr));
    wrapLibraryCalls(M, Calls);
  }
  return !Waiting->empty();
}

bool withdrawLibraryWrappers(Module &M) {
  bool IsChanged = false;
  for (auto &[Node, Waiting] : groupByPolicy(M)) {
    std::optional<LibraryCallPolicy> Policy = decodePolicy(*Node);
    if (!Policy || !std::exchange(Policy->Code.IsProvisional, false))
      continue;
    setPolicy(Waiting, encodePolicy(M.getContext(), *Policy));
    IsChanged = true;
  }
  if (IsChanged)
    unwrapProvisionalCalls(M, keepLibraryPolicy);
  return IsChanged;
}

} // namespace cygnet
