//===- Wrappers.cpp - Nodes for calls into libraries ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "library/Wrappers.h"
#include "emit/IRHelpers.h"
#include "emit/Sites.h"
#include "emit/path/PathProbe.h"
#include "facts/CallGraph.h"
#include "library/Locks.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/xxhash.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace cygnet {

/// This attribute marks a call of a provisional wrapper. Its value is the
/// number of arguments that the library function itself takes.
static constexpr StringRef ProvisionalCallAttribute = "cygnet-wrapped";

static SmallVector<Type *> typesOf(ArrayRef<Value *> Values) {
  return SmallVector<Type *>(map_range(Values, std::mem_fn(&Value::getType)));
}

/// Puts a call of \p Callee in the place of \p Old. The arguments that both
/// have keep their attributes.
static CallBase &replaceCall(CallBase &Old, FunctionCallee Callee,
                             ArrayRef<Value *> Arguments) {
  IRBuilder<> Builder(&Old);
  CallBase *New = nullptr;
  if (auto *Invoke = dyn_cast<InvokeInst>(&Old)) {
    New = Builder.CreateInvoke(Callee, Invoke->getNormalDest(),
                               Invoke->getUnwindDest(), Arguments);
  } else {
    New = Builder.CreateCall(Callee, Arguments);
    cast<CallInst>(New)->setTailCallKind(cast<CallInst>(Old).getTailCallKind());
  }
  AttributeList Known = Old.getAttributes();
  SmallVector<AttributeSet> OfArguments;
  for (unsigned Position = 0; Position < Arguments.size(); ++Position)
    OfArguments.push_back(Known.getParamAttrs(Position));
  New->setAttributes(AttributeList::get(Old.getContext(), Known.getFnAttrs(),
                                        Known.getRetAttrs(), OfArguments));
  New->setCallingConv(Old.getCallingConv());
  New->copyMetadata(Old);
  New->takeName(&Old);
  if (Old.doesNotThrow())
    New->setDoesNotThrow();
  if (!Old.use_empty())
    Old.replaceAllUsesWith(New);
  Old.eraseFromParent();
  return *New;
}

/// Replaces \p Builtin by a call of \p Symbol, as the code generator would.
static CallBase &lowerIntrinsic(IntrinsicInst &Builtin, StringRef Symbol) {
  IRBuilder<> Builder(&Builtin);
  SmallVector<Value *> Arguments(Builtin.args());
  Type *Result = Builtin.getType();
  if (isa<MemIntrinsic>(Builtin)) {
    // The last argument says whether the access is volatile.
    Arguments.pop_back();
    Result = Builder.getPtrTy();
  }
  if (isa<MemSetInst>(Builtin))
    Arguments[1] = Builder.CreateZExt(Arguments[1], Builder.getInt32Ty());
  CallInst *Call = emitCall(Builder, Symbol, Result, Arguments);
  if (!Builtin.use_empty())
    Builtin.replaceAllUsesWith(Call);
  Builtin.eraseFromParent();
  return *Call;
}

/// Returns those attributes of the arguments and the result of \p Call that say
/// how they are passed. The others may not hold of all the wrapper's calls.
static AttributeList passingAttributes(const CallBase &Call) {
  LLVMContext &Context = Call.getContext();
  const Function *Callee = Call.getCalledFunction();
  AttributeList Kept;
  for (const AttributeList &Given :
       {Call.getAttributes(), Callee ? Callee->getAttributes() : Kept})
    for (unsigned Index : Given.indexes())
      for (Attribute::AttrKind Kind :
           {Attribute::ZExt, Attribute::SExt, Attribute::InReg,
            Attribute::ByVal, Attribute::StructRet, Attribute::Nest,
            Attribute::Alignment, Attribute::StackAlignment})
        if (Index != AttributeList::FunctionIndex &&
            Given.hasAttributeAtIndex(Index, Kind) &&
            (Kind != Attribute::Alignment ||
             Given.hasAttributeAtIndex(Index, Attribute::ByVal)))
          Kept = Kept.addAttributeAtIndex(
              Context, Index, Given.getAttributeAtIndex(Index, Kind));
  return Kept;
}

/// The wrapper is compiled for its caller's processor, which can change how
/// vectors are passed.
static AttrBuilder wrapperAttributes(const CallBase &Call) {
  const Function &Caller = *Call.getFunction();
  AttrBuilder Attributes(Call.getContext());
  for (StringRef Kind : {"target-cpu", "target-features"})
    if (Caller.hasFnAttribute(Kind))
      Attributes.addAttribute(Caller.getFnAttribute(Kind));
  // A sanitizer finds the caller of a function such as `strdup` by that
  // pointer.
  if (Caller.hasFnAttribute(Attribute::SanitizeAddress) ||
      Caller.hasFnAttribute(Attribute::SanitizeMemory))
    Attributes.addAttribute("frame-pointer", "all");
  if (Caller.hasOptNone())
    Attributes.addAttribute(Attribute::OptimizeNone);
  if (Call.doesNotThrow() || (isa<CallInst>(Call) && Caller.doesNotThrow()))
    Attributes.addAttribute(Attribute::NoUnwind);
  return std::move(Attributes.addAttribute(Attribute::NoInline));
}

namespace {
class WrapperMaker {
public:
  explicit WrapperMaker(Module &M) : M(M), Finder(M) {}
  void wrap(const LibraryCallPlan &Planned);

  /// The new wrappers that are to be inlined.
  SmallVector<Function *> ToInline;

private:
  Function &findOrAddWrapper(CallBase &Call, const LibraryCallPlan &Planned,
                             FunctionType *Form);

  Module &M;
  BoundaryFinder Finder;
};
} // namespace

Function &WrapperMaker::findOrAddWrapper(CallBase &Call,
                                         const LibraryCallPlan &Planned,
                                         FunctionType *Form) {
  LLVMContext &Context = M.getContext();
  AttributeList Passing = passingAttributes(Call);
  AttributeList Own = Passing.addFnAttributes(Context, wrapperAttributes(Call));
  // Only a tail call can be part of a loop of tail calls, for which the
  // wrapper's probe needs more code (emit/placement/TailCalls.h).
  bool HasProbe = format::isLibraryCall(Planned.Callee->Kind) &&
                  !Planned.Callee->isIntercepted();
  bool MayTailCall = (!HasProbe || isInTailPosition(Call)) &&
                     !Passing.hasAttrSomewhere(Attribute::ByVal);
  std::string Signature;
  raw_string_ostream OS(Signature);
  OS << Call.getCalledOperand()->getName() << *Form << *Call.getFunctionType()
     << Call.getCallingConv() << probeName(Planned.OfWrapper.Code)
     << Planned.InlinesWrapper << MayTailCall;
  Own.print(OS);
  std::string Symbol =
      ("__cygnet_call_" + StringRef(Planned.Callee->Symbol).ltrim('\1') + "." +
       utohexstr(xxh3_64bits(Signature)))
          .str();
  if (Function *Earlier = M.getFunction(Symbol))
    return *Earlier;

  // Two files may give one name to different types or local functions, or bind
  // a symbol to different versions in their assembly.
  bool IsShared = M.getModuleInlineAsm().empty() &&
                  !StringRef(Signature).contains('%') &&
                  !cast<Function>(Call.getCalledOperand())->hasLocalLinkage();
  Function &Wrapper = createHelper(M, Symbol, IsShared, Form);
  Wrapper.removeFnAttr(Attribute::NoUnwind);
  Wrapper.setAttributes(Own.addFnAttributes(
      Context, AttrBuilder(Context, Wrapper.getAttributes().getFnAttrs())));
  Wrapper.setCallingConv(Call.getCallingConv());
  IRBuilder<> Builder(&Wrapper.getEntryBlock());
  SmallVector<Value *> Arguments(make_pointer_range(Wrapper.args()));
  if (Planned.InlinesWrapper)
    ToInline.push_back(&Wrapper);
  if (Planned.Callee->isIntercepted()) {
    emitInterceptedCall(Builder, Call, *Planned.Callee);
    return Wrapper;
  }
  CallInst *Inner =
      Builder.CreateCall(Call.getFunctionType(), Call.getCalledOperand(),
                         ArrayRef(Arguments).take_front(Call.arg_size()));
  Inner->setAttributes(Passing);
  Inner->setCallingConv(Call.getCallingConv());
  Inner->setTailCall(MayTailCall);
  Builder.CreateRet(Inner->getType()->isVoidTy() ? nullptr : Inner);

  Plan OfWrapper = Planned.OfWrapper;
  OfWrapper.F = &Wrapper;
  countBytes(*Inner, *Planned.Callee);
  reportMapping(*Inner, Planned.Callee->Mapping);
  trackLock(*Inner, *Planned.Callee, OfWrapper, Finder);
  if (HasProbe)
    insertPathProbe(Wrapper, Finder, OfWrapper);
  return Wrapper;
}

void WrapperMaker::wrap(const LibraryCallPlan &Planned) {
  if (!Planned.Callee)
    return nameLockForHelper(*Planned.Call, Planned.LockSite);
  auto *Builtin = dyn_cast<IntrinsicInst>(Planned.Call);
  CallBase &Call = Builtin ? lowerIntrinsic(*Builtin, Planned.Callee->Symbol)
                           : *Planned.Call;
  SmallVector<Value *> Arguments(Call.args());
  unsigned OwnArguments = Arguments.size();
  if (!Planned.LockSite.empty())
    Arguments.push_back(emitSite(M, Planned.LockSite, /*IsShared=*/true));
  else if (Planned.Callee->takesLock())
    Arguments.push_back(
        ConstantPointerNull::get(PointerType::getUnqual(M.getContext())));
  if (Planned.IsProvisional)
    Arguments.push_back(Call.getCalledOperand());
  Function &Wrapper =
      findOrAddWrapper(Call, Planned,
                       FunctionType::get(Call.getType(), typesOf(Arguments),
                                         /*isVarArg=*/false));
  CallBase &Wrapped = replaceCall(Call, &Wrapper, Arguments);
  Wrapped.removeFnAttr(Attribute::Memory);
  if (Planned.IsProvisional)
    Wrapped.addFnAttr(Attribute::get(M.getContext(), ProvisionalCallAttribute,
                                     utostr(OwnArguments)));
}

static void inlineWrapper(Function &Wrapper) {
  for (User *Call : SmallVector<User *>(Wrapper.users())) {
    InlineFunctionInfo Unused;
    InlineFunction(*cast<CallBase>(Call), Unused);
  }
  if (Wrapper.use_empty())
    Wrapper.eraseFromParent();
}

void wrapLibraryCalls(Module &M, ArrayRef<LibraryCallPlan> Plans) {
  if (Plans.empty())
    return;
  WrapperMaker Maker(M);
  for (const LibraryCallPlan &Planned : Plans)
    Maker.wrap(Planned);
  for (Function *Wrapper : Maker.ToInline)
    inlineWrapper(*Wrapper);
}

static CallBase &unwrap(CallBase &Call) {
  SmallVector<Value *> Arguments(Call.args());
  Value *Callee = Arguments.back();
  unsigned OwnArguments = 0;
  Call.getFnAttr(ProvisionalCallAttribute)
      .getValueAsString()
      .getAsInteger(10, OwnArguments);
  Arguments.truncate(std::min<size_t>(OwnArguments, Arguments.size()));
  SmallVector<Type *> Fixed = typesOf(Arguments);
  const auto *Declared = dyn_cast<Function>(Callee);
  bool IsVariadic = Declared && Declared->isVarArg();
  if (IsVariadic)
    Fixed.truncate(std::min(Fixed.size(), Declared->arg_size()));
  Call.setAttributes(Call.getAttributes().removeFnAttribute(
      Call.getContext(), ProvisionalCallAttribute));
  return replaceCall(
      Call, {FunctionType::get(Call.getType(), Fixed, IsVariadic), Callee},
      Arguments);
}

void unwrapProvisionalCalls(Module &M, function_ref<void(CallBase &)> Visit) {
  for (Function &F : M)
    for (Instruction &I : make_early_inc_range(instructions(F)))
      if (auto *Call = dyn_cast<CallBase>(&I);
          Call && Call->hasFnAttr(ProvisionalCallAttribute))
        Visit(unwrap(*Call));
}

} // namespace cygnet
