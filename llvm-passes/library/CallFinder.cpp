//===- CallFinder.cpp - Which calls of a function get nodes ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "library/CallFinder.h"
#include "cygnet/Layout.h"
#include "cygnet/MpiLayout.h"
#include "facts/RegionEffects.h"
#include "library/CallPlans.h"
#include "library/KnownFunctions.h"
#include "library/Locks.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/BlockFrequencyInfo.h"
#include "llvm/Analysis/BranchProbabilityInfo.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/CycleInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;

namespace cygnet {

/// The code generator turns these intrinsics into calls of libc and libm.
static std::string findSymbolOfIntrinsic(const IntrinsicInst &Call) {
  StringRef Name = Intrinsic::getBaseName(Call.getIntrinsicID());
  Name.consume_front("llvm.");
  if (const auto *Memory = dyn_cast<MemIntrinsic>(&Call)) {
    constexpr uint64_t MostInlineBytes = 256;
    const auto *Bytes = dyn_cast<ConstantInt>(Memory->getLength());
    bool IsCall = !Name.contains('.') && !Memory->isVolatile() &&
                  Memory->getLength()->getType()->isIntegerTy(64) &&
                  (!Bytes || Bytes->getZExtValue() > MostInlineBytes);
    return IsCall ? Name.str() : "";
  }
  static constexpr StringRef Maths[] = {"sin",   "cos", "tan",  "exp",   "exp2",
                                        "exp10", "log", "log2", "log10", "pow"};
  if (!is_contained(Maths, Name))
    return "";
  if (Call.getType()->isFloatTy())
    return Name.str() + "f";
  return Call.getType()->isDoubleTy() ? Name.str() : "";
}

/// A function like `setjmp` cannot be wrapped, since the wrapper's frame would
/// be gone when it returns for the second time.
static bool mustBeCalledDirectly(const CallBase &Call, StringRef Symbol) {
  return Call.hasFnAttr(Attribute::ReturnsTwice) ||
         any_of(layout::FiberSwitches,
                [&](StringRef Part) { return Symbol.contains(Part); });
}

std::string findLibrarySymbol(const CallBase &Call) {
  const auto *Callee = dyn_cast<Function>(Call.getCalledOperand());
  if (!Callee || Call.isMustTailCall() || Call.hasOperandBundles())
    return "";
  if (Callee->hasFnAttribute(CountsAsAttribute))
    return Callee->getFnAttribute(CountsAsAttribute).getValueAsString().str();
  if (!Callee->isDeclarationForLinker())
    return "";
  if (const auto *Builtin = dyn_cast<IntrinsicInst>(&Call)) {
    std::string Symbol = findSymbolOfIntrinsic(*Builtin);
    const GlobalValue *Known = Call.getModule()->getNamedValue(Symbol);
    return Known && !Known->isDeclaration() ? "" : Symbol;
  }
  StringRef Symbol = Callee->getName();
  // A call of a `dontcall` function is an error if it survives.
  if (Symbol.starts_with("__cygnet") || regionEffectsOf(Call) ||
      mustBeCalledDirectly(Call, Symbol) ||
      Callee->hasFnAttribute("dontcall-error") ||
      Callee->hasFnAttribute("dontcall-warn"))
    return "";
  return Symbol.str();
}

std::string findSystemSymbols(const Module &M, SourceReader &Source) {
  std::string Symbols;
  for (const Function &F : M) {
    // A function that only computes a value is mostly tiny.
    if (!F.isDeclaration() || F.isIntrinsic() || F.use_empty() ||
        F.onlyReadsMemory() || F.doesNotReturn())
      continue;
    std::string Header = Source.findSystemHeader(F.getName());
    if (!Header.empty() && !isLeftOutByDefault(F.getName(), Header))
      Symbols += F.getName().str() + '\n';
  }
  return Symbols;
}

LibraryCallFinder::LibraryCallFinder(Selection &Lists, const CallRules &Rules,
                                     bool IsFortran)
    : Lists(Lists), IsFortran(IsFortran) {
  for (StringRef Symbol : split(Rules.SystemSymbols, '\n'))
    SystemSymbols.insert(Symbol);
}

const LibraryCallFinder::Choice &LibraryCallFinder::choose(StringRef Symbol) {
  auto [Known, IsNew] = Choices.try_emplace(Symbol);
  Choice &Chosen = Known->second;
  if (!IsNew)
    return Chosen;
  Chosen.Callee = describeLibraryFunction(Symbol);
  if (IsFortran && StringRef(Chosen.Callee.Name).ends_with("_"))
    Chosen.Callee.Name.pop_back();
  Chosen.Callee.IsInSystemHeader = SystemSymbols.contains(Symbol);
  Chosen.Id.Symbols.emplace_back(Symbol);
  Chosen.Id.SourceName = Chosen.Callee.Name;
  Chosen.Id.IsFortran = IsFortran;
  Chosen.Id.IsCallee = true;
  Chosen.Answer = decideLibraryCall(
      Chosen.Callee, Lists.decideCall(Chosen.Id),
      [&](StringRef Other) { return choose(Other).Answer.isAllowed(); });
  return Chosen;
}

/// The waits of C++20's atomics, latches and semaphores are inline, and end in
/// `syscall(SYS_futex, Address, FUTEX_WAIT, ...)`.
static bool isFutexWait(const CallBase &Call) {
  auto ConstantAt = [&](unsigned Position) {
    const auto *Number = dyn_cast<ConstantInt>(Call.getArgOperand(Position));
    return Number ? Number->getSExtValue() : -1;
  };
  constexpr int64_t OperationBits = 127, Wait = 0, WaitForBits = 9;
  int64_t Futex =
      Triple(Call.getModule()->getTargetTriple()).isX86() ? 202 : 98;
  return Call.arg_size() > 2 && ConstantAt(0) == Futex &&
         is_contained({Wait, WaitForBits}, ConstantAt(2) & OperationBits);
}

static bool hasAllocatorsArguments(const CallBase &Call,
                                   const layout::Allocator &Listed) {
  StringRef Uses = Listed.Arguments;
  Type *Result = Call.getType();
  bool HasResult = Listed.onlyFrees() ? Result->isVoidTy()
                   : Listed.Action == layout::AllocatorAction::AllocateInto
                       ? Result->isIntegerTy(32)
                       : Result->isPointerTy();
  return HasResult && Call.arg_size() == Uses.size() &&
         !Call.getFunctionType()->isVarArg() &&
         all_of_zip(Call.args(), Uses, [](const Use &Argument, char Meaning) {
           Type *Given = Argument->getType();
           return Given->isIntegerTy(64) ||
                  (Meaning != 's' &&
                   (Given->isPointerTy() || Given->isIntegerTy(32)));
         });
}

/// A function that is declared with `alloc_size` has those bytes.
static void readAllocSize(const CallBase &Call, LibraryFunction &Callee) {
  Attribute Given = Call.getFnAttr(Attribute::AllocSize);
  if (!Given.isValid() || Callee.IsKnown)
    return;
  auto [Size, Count] = Given.getAllocSizeArgs();
  Callee.Size = Size;
  Callee.Count = Count.value_or(NoArgument);
  Callee.HasAllocSize = true;
}

static bool passesOnlyWords(const CallBase &Call) {
  auto IsWord = [](const Type *Passed) {
    return Passed->isPointerTy() ||
           (Passed->isIntegerTy() && Passed->getIntegerBitWidth() <= 64);
  };
  return Call.getCallingConv() == CallingConv::C && !Call.hasByValArgument() &&
         !Call.hasStructRetAttr() &&
         (Call.getType()->isVoidTy() || IsWord(Call.getType())) &&
         all_of(Call.args(), [&](const Use &Argument) {
           return IsWord(Argument->getType());
         });
}

/// Checks the types of the arguments, since a program may have a function of
/// its own with a library function's name.
static bool hasExpectedArguments(const CallBase &Call,
                                 const LibraryFunction &Callee) {
  auto Has = [&](uint8_t Position, bool (Type::*IsRight)() const) {
    return Position == NoArgument ||
           (Position < Call.arg_size() &&
            (Call.getArgOperand(Position)->getType()->*IsRight)());
  };
  if (Callee.Lock != LockAction::None)
    return (Call.getType()->isVoidTy() || Call.getType()->isIntegerTy()) &&
           Has(Callee.Lock >= LockAction::WaitWithLock, &Type::isPointerTy);
  if (Callee.Allocator)
    return hasAllocatorsArguments(Call, *Callee.Allocator);
  if (Callee.Mapping != MappingAction::None)
    return Has(0, &Type::isPointerTy) && Has(1, &Type::isIntegerTy) &&
           (Callee.Mapping == MappingAction::Unmap ||
            (Call.getType()->isPointerTy() && Has(2, &Type::isIntegerTy) &&
             Has(3, &Type::isIntegerTy)));
  if (Callee.isMpi())
    return passesOnlyWords(Call) && Call.arg_size() <= layout::MostMpiArguments;
  return Has(Callee.Size, &Type::isIntegerTy) &&
         Has(Callee.Count, &Type::isIntegerTy);
}

static bool callsItself(const Function &F) {
  return any_of(F.users(), [&](const User *Reference) {
    const auto *Call = dyn_cast<CallBase>(Reference);
    return Call && Call->getFunction() == &F;
  });
}

/// Taking or releasing an uncontended lock takes only nanoseconds.
static bool isQuick(const LibraryCallFacts &Facts) {
  return Facts.Callee && (Facts.Callee->Lock == LockAction::Take ||
                          Facts.Callee->Lock == LockAction::Release);
}

static void findHotCalls(Function &F, MutableArrayRef<LibraryCallFacts> Calls) {
  constexpr size_t ShortFunction = 30, ShortRecursion = 400;
  if (none_of(Calls, isQuick) || F.hasOptSize() || F.hasOptNone() ||
      F.hasFnAttribute(Attribute::Cold))
    return;
  DominatorTree Dominators(F);
  LoopInfo Loops(Dominators);
  BranchProbabilityInfo Branches(F, Loops, /*TLI=*/nullptr, &Dominators);
  BlockFrequencyInfo Frequencies(F, Branches, Loops);
  // LLVM's estimate for an exception handler or an unlikely branch is below
  // this frequency.
  BlockFrequency Seldom =
      Frequencies.getEntryFreq() * BranchProbability(1, 1000);
  // Unlike LoopInfo, this also finds loops that have several entries.
  CycleInfo Cycles;
  Cycles.compute(F);
  // A recursive function is as hot as a loop.
  bool IsAllHot = F.getInstructionCount() <=
                  (callsItself(F) ? ShortRecursion : ShortFunction);
  for (LibraryCallFacts &Facts : make_filter_range(Calls, isQuick)) {
    BasicBlock *Block = Facts.Call->getParent();
    Facts.IsHot = Frequencies.getBlockFreq(Block) > Seldom &&
                  (IsAllHot || Cycles.getCycle(Block));
  }
}

bool LibraryCallFinder::isHelper(const Function &F) {
  auto [Known, IsNew] = Helpers.try_emplace(&F);
  if (IsNew)
    Known->second = !F.isDeclaration() && isLockHelper(F.getName());
  return Known->second;
}

std::vector<LibraryCallFacts>
LibraryCallFinder::findAmong(ArrayRef<CallBase *> Calls) {
  std::vector<LibraryCallFacts> Found;
  for (CallBase *Call : Calls) {
    const Function &F = *Call->getFunction();
    if (F.isDeclarationForLinker())
      continue;
    std::string Symbol = findLibrarySymbol(*Call);
    if (Symbol == "syscall" && isFutexWait(*Call))
      Symbol = "futex_wait";
    if (Symbol.empty()) {
      if (const Function *Callee = Call->getCalledFunction();
          Callee && !Call->isMustTailCall() && isHelper(*Callee) &&
          !isHelper(F))
        if (std::optional<LockName> Lock = nameLockOfHelper(*Call))
          Found.push_back({Call, nullptr, std::move(Lock)});
      continue;
    }
    const auto &[Callee, Id, Answer] = choose(Symbol);
    readAllocSize(*Call, Choices[Symbol].Callee);
    if (!Answer.isAllowed() || !hasExpectedArguments(*Call, Callee))
      continue;
    Found.push_back({Call, &Callee});
    Found.back().IsUnoptimized = F.hasOptNone();
    // A helper's caller names its lock. But inlined code, such as a clock, may
    // take a global lock inside a helper, and that lock keeps its own name.
    if (Callee.takesLock() && (!isHelper(F) || locksVariable(*Call)))
      Found.back().Lock = nameLock(*Call, Callee.Kind);
  }
  return Found;
}

std::vector<LibraryCallFacts> LibraryCallFinder::find(Function &F) {
  SmallVector<CallBase *> Calls;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallBase>(&I))
      Calls.push_back(Call);
  std::vector<LibraryCallFacts> Found = findAmong(Calls);
  findHotCalls(F, Found);
  return Found;
}

} // namespace cygnet
