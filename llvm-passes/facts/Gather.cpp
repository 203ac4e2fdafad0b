//===- Gather.cpp - Reading the facts of a module -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "facts/Gather.h"
#include "cygnet/EntryPoints.h"
#include "facts/CallGraph.h"
#include "facts/ClangCounters.h"
#include "facts/HookNames.h"
#include "facts/Hooks.h"
#include "facts/InlineOnly.h"
#include "facts/OpenMPNames.h"
#include "facts/QuietBlocks.h"
#include "facts/RegionEffects.h"
#include "facts/RunLength.h"
#include "facts/SymbolReader.h"
#include "facts/Target.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Intrinsics.h"
#include "llvm/Support/TimeProfiler.h"
#include "llvm/TargetParser/Triple.h"
#include <map>

using namespace llvm;

namespace cygnet {

static bool givesSanitizerSettings(StringRef Symbol) {
  return Symbol.starts_with("__") &&
         (Symbol.ends_with("san_default_options") ||
          Symbol.ends_with("san_default_suppressions"));
}

static FunctionSize measure(const Function &F) {
  FunctionSize Size;
  for (const Instruction &I : instructions(F)) {
    // Instructions that only some optimisation levels emit are left out, so
    // that the level does not change the verdict.
    const auto *Call = dyn_cast<CallInst>(&I);
    const auto *Jump = dyn_cast<BranchInst>(&I);
    if (I.isDebugOrPseudoInst() || I.isLifetimeStartOrEnd() ||
        (Call && Call->getIntrinsicID() == Intrinsic::expect) ||
        (Jump && Jump->isUnconditional()))
      continue;
    ++Size.Instructions;
    Size.Counters += isClangCounter(I);
  }
  SmallVector<std::pair<const BasicBlock *, const BasicBlock *>> Backedges;
  FindFunctionBackedges(F, Backedges);
  Size.HasLoop = !Backedges.empty();
  return Size;
}

/// Finds the function that the user wrote for the thunk
/// `_ZThn8_N4Pipe5writeEv`, which adjusts `this` for `_ZN4Pipe5writeEv`.
static std::optional<Origin> findThunkOrigin(StringRef Symbol) {
  if (!Symbol.consume_front("_ZT"))
    return std::nullopt;
  for (int Offsets = Symbol.consume_front("c") ? 2 : 1; Offsets; --Offsets) {
    if (Symbol.consume_front("v"))
      Symbol = Symbol.split('_').second;
    else if (!Symbol.consume_front("h"))
      return std::nullopt;
    Symbol = Symbol.split('_').second;
  }
  return Origin{("_Z" + Symbol).str()};
}

static void readSource(FunctionFacts &Facts, SourceReader &Source) {
  StringRef Symbol = Facts.F->getName();
  if (std::optional<SourceFacts> Written = Source.describe(Symbol)) {
    Facts.Source = std::move(*Written);
    return;
  }
  std::optional<Origin> From = openmp::isGenerated(Symbol)
                                   ? openmp::findOrigin(*Facts.F)
                                   : findThunkOrigin(Symbol);
  if (std::optional<SourceFacts> Parent =
          From ? Source.describe(From->Symbol) : std::nullopt) {
    Facts.Source = std::move(*Parent);
    Facts.Source.Id.Symbols.emplace_back(Symbol);
    Facts.Region = From->Region;
  } else {
    Facts.Source.Id = Source.describeGenerated(Symbol);
  }
  if (!Facts.Region)
    Facts.Source.NeverBecause = "the compiler made it, or linked it in";
  else if (From->Line)
    Facts.Source.Id.Line = From->Line;
}

static void readAttributes(FunctionFacts &Facts) {
  const Function &F = *Facts.F;
  Facts.WasSelected = F.hasFnAttribute(SelectedAttribute);
  Facts.WasExcluded = F.hasFnAttribute(ExcludedAttribute);
  Facts.IsNaked = F.hasFnAttribute(Attribute::Naked);
  Facts.IsInterruptHandler = F.getCallingConv() == CallingConv::X86_INTR ||
                             F.hasFnAttribute("interrupt");
  Facts.IsKernelStub = F.getName().contains(KernelStubMark);
  Facts.IsFortranMain = F.getName() == FortranMainSymbol;
  Facts.IsRegionHelper = F.hasFnAttribute(RegionHelperAttribute);
  Facts.HasNoProfileAttribute = F.hasFnAttribute(Attribute::NoProfile);
  Facts.HasMcount =
      F.hasFnAttribute(StockLateEntry) &&
      !isHookName(F.getFnAttribute(StockLateEntry).getValueAsString());
  Facts.IsAvailableExternally = F.hasAvailableExternallyLinkage();
  Facts.IsDiscardable = F.isDiscardableIfUnused();
  Facts.IsAlwaysInline = F.hasFnAttribute(Attribute::AlwaysInline);
  Facts.IsAddressTaken = F.hasAddressTaken();
}

static void readCounterVerdicts(ModuleFacts &Facts, const Module &M,
                                Section CounterSection, SourceReader &Source,
                                Selection &Lists) {
  for (FunctionFacts &Defined : Facts.Functions)
    Defined.CounterVerdict = Lists.decide(Defined.Source.Id, CounterSection);
  for (StringRef PGOName : findUnemittedFunctions(M))
    if (std::optional<SourceFacts> Written =
            Source.describe(symbolOfPGOName(PGOName)))
      Facts.Unemitted.push_back(
          {PGOName.str(), Lists.decide(Written->Id, CounterSection)});
}

static void readPureDeclarations(ModuleFacts &Facts, Module &M,
                                 SourceReader &Source, Selection &Lists) {
  for (Function &F : M) {
    if (!F.isDeclaration() || F.isIntrinsic() || !F.onlyReadsMemory())
      continue;
    std::optional<SourceFacts> Written = Source.describe(F.getName());
    if (Written && Written->NeverBecause.empty() &&
        !Written->Id.InSystemHeader && !Written->IsDeviceLibrary)
      Facts.PureDeclarations.push_back(
          {&F, Lists.decide(Written->Id, Section::Hooks)});
  }
}

static void readConstructs(ModuleFacts &Facts, Module &M,
                           const FunctionIndices &Indices) {
  for (CallBase *Call : findCalls(M, [](const Function &Callee) {
         return openmp::constructKind(Callee.getName()).has_value();
       })) {
    ConstructFacts Construct{
        Call, *openmp::constructKind(Call->getCalledOperand()->getName())};
    Construct.StartsRegion =
        is_contained({format::SiteKind::Parallel, format::SiteKind::Teams,
                      format::SiteKind::Target},
                     Construct.Kind);
    auto Owner =
        Indices.find(Construct.StartsRegion ? openmp::findRegionBody(*Call)
                                            : Call->getFunction());
    if (Owner == Indices.end())
      continue;
    Construct.Owner = Owner->second;
    if (unsigned Line = openmp::directiveLine(*Call);
        Line || Call->getDebugLoc())
      Construct.Line = Line;
    Construct.Detail = openmp::criticalName(*Call);
    Facts.Constructs.push_back(std::move(Construct));
  }
}

/// Reads what decides whether and how each function can have a probe.
static void readProbeFacts(ModuleFacts &Facts, Module &M,
                           const FunctionIndices &Indices, Selection &Lists) {
  bool IsGpu = isGpu(M);
  for (FunctionFacts &Defined : Facts.Functions) {
    Defined.ProbeVerdict = Lists.decide(Defined.Source.Id, Section::Hooks);
    Defined.MayRunForRequest =
        Defined.F->isPresplitCoroutine() && Lists.timesEntries();
    Defined.Calls = readCalls(*Defined.F, Indices);
    if (IsGpu) {
      Defined.IsGpuKernel = isKernel(*Defined.F);
      Defined.MangledHook = findMangledHook(Defined.F->getName());
    }
  }
  for (Function *InlineOnly : findInlineOnly(M))
    Facts.Functions[Indices.at(InlineOnly)].IsInlineOnly = true;
  for (Function *Hook : findDefinedHooks(M)) {
    Facts.Hooks.push_back(Indices.at(Hook));
    Facts.Functions[Facts.Hooks.back()].IsWorkingHook = !isEmptyHook(Hook);
  }
  for (GlobalIFunc &Indirect : M.ifuncs())
    if (Function *Resolver = definitionOf(Indirect.getResolver()))
      Facts.Resolvers.push_back(Indices.at(Resolver));
  for (auto [Index, Defined] : enumerate(Facts.Functions))
    if (givesSanitizerSettings(Defined.F->getName()))
      Facts.SanitizerSettings.push_back(Index);
  Facts.HasRoots = Lists.hasRoots();
  Facts.HasDeviceAnchor = findDeviceAnchor(M);
  Facts.IsOpenMPDevice = openmp::isDeviceModule(M);
  Facts.HasSequentialKernel = IsGpu && openmp::hasSequentialKernel(M);
}

/// Without `-g`, Flang gives a procedure's OpenMP regions no lines.
static void numberRegions(ModuleFacts &Facts) {
  std::map<std::tuple<StringRef, format::SiteKind, unsigned>, unsigned> Counts;
  for (FunctionFacts &Defined : Facts.Functions)
    if (const Identity &Id = Defined.Source.Id; Defined.Region)
      Defined.EarlierRegions =
          Counts[{Id.Symbols.front(), *Defined.Region, Id.Line}]++;
}

ModuleFacts gatherFacts(Module &M, const NeededFacts &Needed,
                        SourceReader &Source, Selection &Lists) {
  TimeTraceScope Trace("CygnetFacts");
  ModuleFacts Facts;
  if (!Needed.CounterSection && !Needed.ProbeVerdicts)
    return Facts;

  FunctionIndices Indices;
  Facts.Functions.reserve(
      count_if(M, [](const Function &F) { return !F.isDeclaration(); }));
  for (Function &F : M) {
    if (F.isDeclaration())
      continue;
    Indices[&F] = Facts.Functions.size();
    FunctionFacts &Defined = Facts.Functions.emplace_back();
    Defined.F = &F;
    readSource(Defined, Source);
    readAttributes(Defined);
    if (Needed.Sizes)
      Defined.Size = measure(F);
    if (const Identity &Id = Defined.Source.Id; Needed.RecordedFiles)
      Defined.RecordedFile =
          Source.recordedPath(Id.Files.empty() ? Id.MainFile : Id.Files.back());
  }
  if (isFortran(M))
    numberRegions(Facts);
  if (Needed.CounterSection)
    readCounterVerdicts(Facts, M, *Needed.CounterSection, Source, Lists);
  if (Needed.ProbeVerdicts)
    readProbeFacts(Facts, M, Indices, Lists);
  if (Needed.PureDeclarations)
    readPureDeclarations(Facts, M, Source, Lists);
  if (Needed.RecordedFiles && !Facts.Functions.empty())
    Facts.RecordedMainFile =
        Source.recordedPath(Facts.Functions.front().Source.Id.MainFile);
  if (Needed.Constructs)
    readConstructs(Facts, M, Indices);
  return Facts;
}

/// Returns whether \p Call may enter a root. A function into which a root was
/// inlined starts to collect halfway, so it cannot pick a probed copy on entry.
static bool entersRoot(const CallBase &Call) {
  const Function *Callee = Call.getCalledFunction();
  return (regionEffectsOf(Call) & EntersRequest) ||
         (Callee && is_contained({CYGNET_ENTRY_NAME(begin_entry),
                                  CYGNET_ENTRY_NAME(enter_coroutine)},
                                 Callee->getName()));
}

static bool canForwardToCopy(const Function &F) {
  // Other targets' code generators cannot honour every `musttail`.
  return Triple(F.getParent()->getTargetTriple()).isX86() && !F.isVarArg() &&
         !F.hasOptNone() && !F.isPresplitCoroutine() &&
         none_of(F.args(),
                 [](const Argument &Parameter) {
                   return Parameter.hasPassPointeeByValueCopyAttr();
                 }) &&
         none_of(instructions(F), [](const Instruction &I) {
           const auto *Call = dyn_cast<CallBase>(&I);
           return I.getParent()->hasAddressTaken() ||
                  (Call && (Call->isInlineAsm() || Call->cannotDuplicate() ||
                            entersRoot(*Call)));
         });
}

static std::optional<std::vector<const Function *>>
findAllCallers(const Function &F) {
  if (!F.hasLocalLinkage())
    return std::nullopt;
  std::vector<const Function *> Callers;
  for (const Use &Reference : F.uses()) {
    const auto *Call = dyn_cast<CallBase>(Reference.getUser());
    if (!Call || !Call->isCallee(&Reference) || isInTailPosition(*Call))
      return std::nullopt;
    Callers.push_back(Call->getFunction());
  }
  return Callers;
}

static bool dispatches(const Function &F) {
  constexpr size_t ManyCallees = 8;
  SmallPtrSet<const Function *, ManyCallees> Callees;
  return any_of(instructions(F), [&](const Instruction &I) {
    const auto *Call = dyn_cast<CallBase>(&I);
    const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
    if (Callee && !Callee->isIntrinsic() && !Call->doesNotReturn())
      Callees.insert(Callee);
    return Callees.size() >= ManyCallees || (Call && Call->isIndirectCall());
  });
}

static bool mayPassExceptions(const Function &F) {
  // Clang marks each call and definition in C as `nounwind`, but not each
  // declaration.
  auto MayThrow = [](const Instruction &I) {
    const auto *Call = dyn_cast<CallBase>(&I);
    const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
    return Call && !Call->isInlineAsm() &&
           (!Callee || !Callee->isDeclaration() || !Callee->doesNotThrow());
  };
  return F.doesNotThrow() && !F.hasPersonalityFn() && F.hasUWTable() &&
         (!F.hasLocalLinkage() || F.hasAddressTaken()) &&
         any_of(instructions(F), MayThrow);
}

OptimizedFacts gatherOptimizedFacts(Function &F, bool IsForProfiler) {
  assert(!F.isDeclaration() && "only a definition has a size");
  return {measure(F),
          F.hasAvailableExternallyLinkage(),
          isGpu(*F.getParent()) && isKernel(F),
          canForwardToCopy(F),
          F.hasFnAttribute(Attribute::Cold) || F.hasMinSize(),
          F.hasOptNone(),
          IsForProfiler ? estimateShortestRun(F) : 0,
          needsFrame(F),
          IsForProfiler ? findAllCallers(F) : std::nullopt,
          IsForProfiler && dispatches(F),
          any_of(F, std::mem_fn(&BasicBlock::isEHPad)),
          !F.hasSection() &&
              (!F.hasPrefixData() || F.hasFnAttribute(MarkedAttribute)),
          F.getReturnType()->isFPOrFPVectorTy() ||
              F.getReturnType()->isIntegerTy(128),
          IsForProfiler && mayPassExceptions(F),
          IsForProfiler ? findQuietBlocks(F) : QuietBlocks()};
}

} // namespace cygnet
