//===- OpenMPNames.cpp - What compilers generate for OpenMP ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "facts/OpenMPNames.h"
#include "facts/CallGraph.h"
#include "facts/Target.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace cygnet::openmp {

using format::SiteKind;

static constexpr StringRef KernelPrefix = "__omp_offloading_";

bool isGenerated(StringRef Symbol) {
  return Symbol.starts_with(KernelPrefix) || Symbol.starts_with("_omp_") ||
         Symbol.contains(".omp") || Symbol.contains("_omp_outlined") ||
         Symbol.starts_with(".red_");
}

bool isRuntimeFunction(StringRef Symbol) {
  return Symbol.starts_with("__kmpc_") || Symbol.starts_with("omp_") ||
         Symbol.starts_with("_ZN4ompx");
}

bool isReferencePointer(StringRef Symbol) {
  return Symbol.ends_with("_ref_ptr");
}

/// Drops the number that LLVM appends to keep names apart.
static StringRef withoutNumber(StringRef Symbol) {
  return Symbol.rtrim("0123456789").rtrim("._$");
}

/// With -g, a region's code moves to a function whose name ends in `_debug__`.
static bool isDebugBody(const Function *F) {
  return F && isGenerated(F->getName()) &&
         withoutNumber(F->getName()).ends_with("_debug");
}

static bool isDebugWrapper(const Function &F) {
  return any_of(instructions(F), [](const Instruction &I) {
    const auto *Call = dyn_cast<CallBase>(&I);
    return Call && isDebugBody(Call->getCalledFunction());
  });
}

static bool isOutlinedName(StringRef Symbol) {
  Symbol = withoutNumber(Symbol);
  Symbol.consume_back("_debug");
  return Symbol.ends_with("omp_outlined") || Symbol.ends_with("omp_par");
}

/// Reads `__omp_offloading_DEVICE_FILE_SYMBOL_lLINE[_COUNT][_debug__]`.
static std::optional<Origin> parseKernelName(StringRef Name) {
  if (!Name.consume_front(KernelPrefix))
    return std::nullopt;
  Name = Name.split('_').second.split('_').second;
  auto [Symbol, Rest] = Name.rsplit("_l");
  Origin Kernel{Symbol.str(), SiteKind::Target};
  if (Rest.consumeInteger(10, Kernel.Line) || Rest.contains("omp"))
    return std::nullopt;
  return Kernel;
}

/// Returns the instruction that hands \p F to the runtime. If there is none, it
/// returns another instruction that uses \p F, or null.
static const Instruction *findLaunch(const Function &F) {
  const Instruction *OtherUser = nullptr;
  for (const Use &Reference : F.uses()) {
    const auto *User = dyn_cast<Instruction>(Reference.getUser());
    if (!User || User->getFunction() == &F)
      continue;
    const auto *Call = dyn_cast<CallBase>(User);
    if (Call && !Call->isCallee(&Reference))
      return Call;
    OtherUser = User;
  }
  return OtherUser;
}

static std::optional<SiteKind> launchedKind(const Instruction &Launch) {
  const auto *Call = dyn_cast<CallBase>(&Launch);
  StringRef Callee = Call ? Call->getCalledOperand()->getName() : "";
  if (Callee == "__kmpc_omp_task_alloc")
    return SiteKind::Task;
  // The task around a `target nowait` holds none of the user's code.
  if (Callee == "__kmpc_omp_target_task_alloc")
    return std::nullopt;
  // A direct call starts a teams region on a GPU, but `parallel if(0)` on a
  // host.
  if (Callee == "__kmpc_fork_teams" ||
      (isGpu(*Launch.getModule()) && !Callee.starts_with("__kmpc_")))
    return SiteKind::Teams;
  return SiteKind::Parallel;
}

/// Reads the line of `;FILE;FUNCTION;LINE;COLUMN;;`, the last field of the
/// location that a call of libomp takes first.
static unsigned lineOfLocationArgument(const CallBase &Call) {
  const auto *Location = Call.arg_empty()
                             ? nullptr
                             : dyn_cast<GlobalVariable>(Call.getArgOperand(0));
  const auto *Fields =
      Location && Location->hasInitializer()
          ? dyn_cast<ConstantStruct>(Location->getInitializer())
          : nullptr;
  StringRef Text;
  unsigned Line = 0;
  if (!Fields || !getConstantStringInfo(
                     Fields->getOperand(Fields->getNumOperands() - 1), Text))
    return 0;
  return to_integer(Text.rtrim(';').rsplit(';').first.rsplit(';').second, Line)
             ? Line
             : 0;
}

unsigned directiveLine(const Instruction &RuntimeCall) {
  // Under Flang, the debug location of the call that starts a region is that of
  // some later code, so the call's location argument is read first.
  const auto *Call = dyn_cast<CallBase>(&RuntimeCall);
  if (unsigned Line = Call && isFortran(*Call->getModule())
                          ? lineOfLocationArgument(*Call)
                          : 0)
    return Line;
  return RuntimeCall.getDebugLoc() ? RuntimeCall.getDebugLoc().getLine() : 0;
}

std::optional<Origin> findOrigin(const Function &Generated) {
  assert(isGenerated(Generated.getName()) && "not made for a directive");
  bool HoldsCode = !isDebugWrapper(Generated);
  if (std::optional<Origin> Kernel = parseKernelName(Generated.getName())) {
    if (!HoldsCode)
      Kernel->Region.reset();
    return Kernel;
  }

  // Walk from each function to the one that launches it. The first launch that
  // is not a wrapper's call tells the kind of the region.
  Origin Result;
  bool NeedsKind = HoldsCode && isOutlinedName(Generated.getName());
  SmallPtrSet<const Function *, 8> Seen;
  for (const Function *Inner = &Generated; Seen.insert(Inner).second;) {
    const Instruction *Launch = findLaunch(*Inner);
    if (!Launch)
      break;
    const Function *Outer = Launch->getFunction();
    if (NeedsKind && !isDebugBody(Inner) &&
        !Outer->getName().starts_with(".omp_task_entry.")) {
      NeedsKind = false;
      Result.Region = launchedKind(*Launch);
      Result.Line = directiveLine(*Launch);
    }
    std::optional<Origin> Kernel = parseKernelName(Outer->getName());
    if (Kernel || !isGenerated(Outer->getName())) {
      Result.Symbol = Kernel ? Kernel->Symbol : Outer->getName().str();
      return Result;
    }
    Inner = Outer;
  }
  return std::nullopt;
}

std::optional<SiteKind> constructKind(StringRef Callee) {
  return StringSwitch<std::optional<SiteKind>>(Callee)
      .StartsWith("__kmpc_fork_call", SiteKind::Parallel)
      .Case("__kmpc_fork_teams", SiteKind::Teams)
      .StartsWith("__tgt_target_kernel", SiteKind::Target)
      .StartsWith("__tgt_target_data_", SiteKind::TargetData)
      .StartsWith("omp_init_lock", SiteKind::Lock)
      .StartsWith("omp_init_nest_lock", SiteKind::NestLock)
      .StartsWith("__kmpc_critical", SiteKind::Critical)
      .Case("__kmpc_ordered", SiteKind::Ordered)
      .Case("__kmpc_barrier", SiteKind::BarrierWait)
      .Case("__kmpc_cancel_barrier", SiteKind::BarrierWait)
      .Case("__kmpc_copyprivate", SiteKind::BarrierWait)
      .StartsWith("__kmpc_reduce", SiteKind::BarrierWait)
      .Case("__kmpc_end_reduce", SiteKind::BarrierWait)
      .Default(std::nullopt);
}

const Function *findRegionBody(const CallBase &Launch) {
  const Function *Region = nullptr;
  for (const Value *Argument : Launch.args()) {
    // The id of a target region is `.SYMBOL.region_id`, where SYMBOL is that of
    // the region's host version.
    StringRef Name = Argument->getName();
    if (Name.consume_back(".region_id"))
      Region = Launch.getModule()->getFunction(Name.drop_front());
    else if (isa<Function>(Argument))
      Region = cast<Function>(Argument);
  }
  if (!Region || !isGenerated(Region->getName()))
    return Region;
  // A wrapper calls the function that holds the code.
  if (std::optional<Origin> From = findOrigin(*Region); From && !From->Region)
    for (const Instruction &I : instructions(*Region))
      if (const auto *Call = dyn_cast<CallBase>(&I))
        if (isGenerated(Call->getCalledOperand()->getName()))
          return Call->getCalledFunction();
  return Region;
}

std::string criticalName(const CallBase &Enter) {
  StringRef Name =
      Enter.arg_size() > 2 ? Enter.getArgOperand(2)->getName() : "";
  return Name.consume_front(".gomp_critical_user_") && Name.consume_back(".var")
             ? Name.str()
             : "";
}

bool isDeviceModule(const Module &M) {
  return M.getModuleFlag("openmp-device");
}

/// Returns the execution mode if \p Variable is a kernel's environment, which
/// has the shape `{{i8, i8, i8 MODE, ...}, ...}`. Returns null otherwise.
static const ConstantInt *findExecutionMode(const GlobalVariable &Variable) {
  constexpr unsigned ConfigurationField = 0, ModeField = 2;
  if (!Variable.getName().starts_with(KernelPrefix) ||
      !Variable.getName().ends_with("_kernel_environment") ||
      !Variable.hasInitializer() || !Variable.getValueType()->isStructTy())
    return nullptr;
  const Constant *Configuration =
      Variable.getInitializer()->getAggregateElement(ConfigurationField);
  if (!Configuration || !Configuration->getType()->isStructTy())
    return nullptr;
  return dyn_cast_or_null<ConstantInt>(
      Configuration->getAggregateElement(ModeField));
}

bool hasSequentialKernel(const Module &M) {
  constexpr unsigned SpmdMode = 2;
  return any_of(M.globals(), [](const GlobalVariable &Variable) {
    const ConstantInt *ExecutionMode = findExecutionMode(Variable);
    return ExecutionMode && ExecutionMode->getValue() != SpmdMode;
  });
}

BasicBlock *findKernelBody(Function &F) {
  CallBase *Init = findCallTo(F, "__kmpc_target_init");
  auto *Branch =
      Init ? dyn_cast<BranchInst>(Init->getParent()->getTerminator()) : nullptr;
  return Branch && Branch->isConditional() ? Branch->getSuccessor(0) : nullptr;
}

CallBase *findKernelEnd(Function &F) {
  return findCallTo(F, "__kmpc_target_deinit");
}

} // namespace cygnet::openmp
