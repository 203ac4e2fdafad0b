//===- Annotations.cpp - From the program's annotations to regions --------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "regions/Annotations.h"
#include "cygnet/EntryPoints.h"
#include "emit/IRHelpers.h"
#include "emit/Sites.h"
#include "emit/placement/Boundaries.h"
#include "emit/placement/Coroutines.h"
#include "facts/CallGraph.h"
#include "facts/RegionEffects.h"
#include "plan/SiteName.h"
#include "selection/Names.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace cygnet {

using layout::NameForm;

/// This keeps a second run from changing a call or a coroutine again.
static constexpr StringRef ConnectedAttribute = "cygnet-connected";

namespace {
enum class VendorAction : uint8_t { Push, Pop, Start, Stop, Register };

/// A function of another tool. Its last argument has the name or the id.
struct VendorFunction {
  StringRef Name;
  VendorAction Action;
  NameForm Form = NameForm::Text;
};
} // namespace

static constexpr VendorFunction VendorFunctions[] = {
    {"nvtxRangePushA", VendorAction::Push},
    {"nvtxRangePushW", VendorAction::Push, NameForm::WideText},
    {"nvtxRangePushEx", VendorAction::Push, NameForm::NvtxAttributes},
    {"nvtxDomainRangePushEx", VendorAction::Push, NameForm::NvtxAttributes},
    {"nvtxRangePop", VendorAction::Pop},
    {"nvtxDomainRangePop", VendorAction::Pop},
    {"nvtxRangeStartA", VendorAction::Start},
    {"nvtxRangeStartW", VendorAction::Start, NameForm::WideText},
    {"nvtxRangeStartEx", VendorAction::Start, NameForm::NvtxAttributes},
    {"nvtxDomainRangeStartEx", VendorAction::Start, NameForm::NvtxAttributes},
    {"nvtxRangeEnd", VendorAction::Stop},
    {"nvtxDomainRangeEnd", VendorAction::Stop},
    {"nvtxDomainRegisterStringA", VendorAction::Register},
    {"nvtxDomainRegisterStringW", VendorAction::Register, NameForm::WideText},
    {"roctxRangePushA", VendorAction::Push},
    {"roctxRangePop", VendorAction::Pop},
    {"roctxRangeStartA", VendorAction::Start},
    {"roctxRangeStop", VendorAction::Stop},
    // Kokkos has these in two namespaces, and the name comes first.
    {"Kokkos::beginParallelFor", VendorAction::Push, NameForm::LibstdcxxString},
    {"Kokkos::beginParallelReduce", VendorAction::Push,
     NameForm::LibstdcxxString},
    {"Kokkos::beginParallelScan", VendorAction::Push,
     NameForm::LibstdcxxString},
    {"Kokkos::pushRegion", VendorAction::Push, NameForm::LibstdcxxString},
    {"Kokkos::endParallelFor", VendorAction::Pop},
    {"Kokkos::endParallelReduce", VendorAction::Pop},
    {"Kokkos::endParallelScan", VendorAction::Pop},
    {"Kokkos::popRegion", VendorAction::Pop}};

/// Returns the name that \p F would have in VendorFunctions, or an empty
/// string.
static std::string vendorName(const Function &F) {
  StringRef Symbol = F.getName();
  // Few symbols are worth demangling. A static function has a C++ symbol.
  if (Symbol.starts_with("_ZN6Kokkos5Tools") ||
      Symbol.starts_with("_ZN6Kokkos9Profiling"))
    return "Kokkos::" + StringRef(qualifiedName(Symbol))
                            .drop_front(8)
                            .split("::")
                            .second.str();
  return Symbol.contains("nvtx") || Symbol.contains("roctx")
             ? qualifiedName(Symbol)
             : "";
}

static const VendorFunction *findVendorFunction(const Function &F) {
  std::string Name = vendorName(F);
  const auto *Found = find_if(VendorFunctions, [&](const VendorFunction &Row) {
    return Row.Name == Name;
  });
  return Name.empty() || Found == std::end(VendorFunctions) ? nullptr : Found;
}

/// A constant name needs no search at run time.
static Value *emitSiteOfName(IRBuilder<> &Builder, Value *Name, NameForm Form) {
  if (StringRef Text; Form == NameForm::Text &&
                      getConstantStringInfo(Name, Text) && !Text.empty() &&
                      Text.size() <= layout::MostNameBytes) {
    SiteName Site{format::SiteKind::Region};
    Site.Name = Text;
    return emitSite(*Builder.GetInsertBlock()->getModule(), Site.encode(),
                    /*IsShared=*/true);
  }
  return emitCall(Builder, CYGNET_ENTRY_NAME(name_region), Builder.getPtrTy(),
                  {Name, Builder.getInt32(static_cast<uint32_t>(Form))});
}

static void emitBeginRegion(IRBuilder<> &Builder, Value *Site) {
  declareEagerly(Builder, CYGNET_ENTRY_NAME(begin_region),
                 FunctionType::get(Builder.getVoidTy(), Site->getType(),
                                   /*isVarArg=*/false));
  emitCall(Builder, CYGNET_ENTRY_NAME(begin_region), Builder.getVoidTy(), Site);
}

/// Passes the result of \p Call through the runtime's \p Entry.
static void replaceId(IRBuilder<> &Builder, CallBase &Call, StringRef Entry,
                      Value *Site) {
  SmallVector<Use *> Uses(make_pointer_range(Call.uses()));
  Type *Word = Builder.getInt64Ty();
  Value *Id = Builder.CreateBitOrPointerCast(
      emitCall(Builder, Entry, Word,
               {Site, Builder.CreateBitOrPointerCast(&Call, Word)}),
      Call.getType());
  for (Use *Reference : Uses)
    Reference->set(Id);
}

/// A program may have a function of its own with such a name, so this checks
/// the types.
static void accompanyVendorCall(CallBase &Call, const VendorFunction &Callee) {
  IRBuilder<> Builder(&Call);
  if (Callee.Action == VendorAction::Pop)
    return (void)emitCall(Builder, "cygnet_region_end", Builder.getVoidTy());
  if (Call.arg_empty())
    return;
  bool IsOfKokkos = Callee.Form == NameForm::LibstdcxxString;
  Value *Given = Call.getArgOperand(IsOfKokkos ? 0 : Call.arg_size() - 1);
  if (Callee.Action == VendorAction::Stop && Given->getType()->isIntegerTy(64))
    emitCall(Builder, CYGNET_ENTRY_NAME(end_range), Builder.getVoidTy(), Given);
  bool HasId = Call.getType()->isIntegerTy(64) || Call.getType()->isPointerTy();
  if (Callee.Action == VendorAction::Stop || !Given->getType()->isPointerTy() ||
      (Callee.Action != VendorAction::Push && !HasId))
    return;

  moveTo(Builder, placeAfter(Call));
  bool IsOfLibcxx = Call.getCalledOperand()->getName().contains("St3__1");
  Value *Site = emitSiteOfName(
      Builder, Given, IsOfLibcxx ? NameForm::LibcxxString : Callee.Form);
  if (Callee.Action == VendorAction::Push)
    emitBeginRegion(Builder, Site);
  else
    replaceId(Builder, Call,
              Callee.Action == VendorAction::Start
                  ? CYGNET_ENTRY_NAME(start_range)
                  : CYGNET_ENTRY_NAME(register_name),
              Site);
}

/// Kokkos announces its kernels only if it has a tool. Without one, the calls
/// that announce them do nothing.
static void pretendThatKokkosHasTool(Function &Announcer) {
  for (Instruction &I : instructions(Announcer))
    if (auto *Call = dyn_cast<CallBase>(&I);
        Call && Call->getCalledFunction() && Call->getType()->isIntegerTy(1) &&
        vendorName(*Call->getCalledFunction()) ==
            "Kokkos::profileLibraryLoaded")
      Call->replaceAllUsesWith(ConstantInt::getTrue(I.getContext()));
}

static void connectVendorCalls(Module &M) {
  SmallPtrSet<Function *, 8> Announcers;
  for (CallBase *Call : findCalls(M, [](const Function &Callee) {
         return findVendorFunction(Callee) != nullptr;
       })) {
    // A tool's functions may call each other. NVTX's first call of each goes
    // through a function that loads the tool, and then calls it again.
    if (Call->hasFnAttr(ConnectedAttribute) ||
        findVendorFunction(*Call->getFunction()) ||
        StringRef(vendorName(*Call->getFunction())).contains("_impl_init"))
      continue;
    Call->addFnAttr(Attribute::get(M.getContext(), ConnectedAttribute));
    const VendorFunction &Callee =
        *findVendorFunction(*cast<Function>(Call->getCalledOperand()));
    accompanyVendorCall(*Call, Callee);
    if (Callee.Name.contains("Parallel") &&
        Announcers.insert(Call->getFunction()).second)
      pretendThatKokkosHasTool(*Call->getFunction());
  }
}

/// Makes a coroutine take its open regions along to wherever it is resumed.
static void carryRegionsOverSuspensions(Function &F) {
  if (countOpenRegions(F).empty())
    return;
  SmallVector<Instruction *> Entries, Exits;
  splitAtSuspensions(F, Entries, Exits);
  RegionCounts Open = countOpenRegions(F);
  erase_if(Exits, [&](Instruction *Exit) {
    return endsCoroutine(*Exit) || !Open.lookup(Exit->getParent());
  });
  if (Exits.empty())
    return;
  IRBuilder<> Builder(F.getContext());
  AllocaInst *Parked = createLocal(
      F, ArrayType::get(Builder.getInt64Ty(),
                        sizeof(layout::ParkedRegions) / sizeof(uint64_t)));
  for (Instruction &I : instructions(F))
    if (const auto *Call = dyn_cast<IntrinsicInst>(&I);
        Call && Call->getIntrinsicID() == Intrinsic::coro_begin) {
      moveTo(Builder, I.getNextNode());
      Builder.CreateStore(Builder.getInt64(0), Parked);
    }
  for (Instruction *Exit : Exits) {
    moveTo(Builder, Exit);
    emitCall(Builder, CYGNET_ENTRY_NAME(park_regions), Builder.getVoidTy(),
             {Parked, Builder.getInt32(Open.lookup(Exit->getParent()))});
  }
  for (Instruction *Entry : Entries) {
    moveTo(Builder, Entry);
    emitCall(Builder, CYGNET_ENTRY_NAME(unpark_regions), Builder.getVoidTy(),
             Parked);
  }
}

/// Turns an empty function of cygnet.h or cygnet.f90 into the runtime's.
static void useRuntimesDefinition(Function &Stub) {
  Stub.deleteBody();
  Stub.setComdat(nullptr);
  Stub.setVisibility(GlobalValue::DefaultVisibility);
  Stub.setDSOLocal(false);
  Stub.setAttributes({});
  Stub.setDoesNotThrow();
  // That saves a jump in each call.
  Stub.addFnAttr(Attribute::NonLazyBind);
  for (User *Reference : Stub.users())
    if (auto *Call = dyn_cast<CallBase>(Reference);
        Call && Call->getCalledOperand() == &Stub)
      Call->setAttributes(
          Call->getAttributes().removeFnAttributes(Stub.getContext()));
}

void connectAnnotations(Module &M) {
  for (StringRef Name :
       {"region_begin", "region_end", "region_begin_", "region_end_",
        "request_begin", "request_suspend", "request_resume", "request_end"})
    if (Function *Stub = M.getFunction(("cygnet_" + Name).str());
        Stub && !Stub->isDeclaration())
      useRuntimesDefinition(*Stub);

  for (CallBase *Call : findCalls(M, [](const Function &Callee) {
         return Callee.getName() == "cygnet_region_begin";
       }))
    if (isa<CallInst>(Call) && Call->arg_size() == 1 &&
        isa<GlobalVariable>(Call->getArgOperand(0)) && Call->use_empty()) {
      IRBuilder<> Builder(Call);
      emitBeginRegion(Builder, emitSiteOfName(Builder, Call->getArgOperand(0),
                                              NameForm::Text));
      Call->eraseFromParent();
    }

  connectVendorCalls(M);
  for (auto [Helper, Effects] : findRegionHelpers(M))
    Helper->addFnAttr(RegionHelperAttribute, utostr(Effects));
  for (Function &F : M)
    if (F.isPresplitCoroutine() && !F.isDeclaration() &&
        !F.hasFnAttribute(ConnectedAttribute)) {
      F.addFnAttr(ConnectedAttribute);
      carryRegionsOverSuspensions(F);
    }
}

} // namespace cygnet
