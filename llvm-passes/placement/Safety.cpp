//===- Safety.cpp - Functions that a probe would break --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "placement/Safety.h"
#include "placement/HookNames.h"
#include "llvm/IR/AttributeMask.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/TargetParser/Triple.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace cygnet {

bool isGpu(const Module &M) {
  Triple Target(M.getTargetTriple());
  return Target.isNVPTX() || Target.isAMDGPU() || Target.isSPIRV();
}

bool isOffloadDevice(const Module &M) {
  return isGpu(M) || M.getModuleFlag("openmp-device");
}

bool isKernel(const Function &F) {
  if (F.getCallingConv() == CallingConv::AMDGPU_KERNEL ||
      F.getCallingConv() == CallingConv::PTX_Kernel)
    return true;
  const NamedMDNode *Notes =
      F.getParent()->getNamedMetadata("nvvm.annotations");
  return Notes && any_of(Notes->operands(), [&](const MDNode *Note) {
           return Note->getNumOperands() &&
                  mdconst::dyn_extract_or_null<Function>(Note->getOperand(0)) ==
                      &F;
         });
}

static Function *definitionOf(Value *Reference) {
  auto *F = Reference
                ? dyn_cast<Function>(Reference->stripPointerCastsAndAliases())
                : nullptr;
  return F && !F->isDeclaration() ? F : nullptr;
}

FunctionSet definedHooks(Module &M) {
  FunctionSet Hooks;
  for (StringRef Name : HookNames)
    if (Function *Hook = definitionOf(M.getNamedValue(Name)))
      Hooks.insert(Hook);
  return Hooks;
}

FunctionSet resolvers(Module &M) {
  FunctionSet Found;
  for (GlobalIFunc &Indirect : M.ifuncs())
    if (Function *Resolver = definitionOf(Indirect.getResolver()))
      Found.insert(Resolver);
  return Found;
}

static void forEachCall(Function &F,
                        function_ref<void(CallBase &, Function &)> Visit) {
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallBase>(&I))
      if (Function *Callee = definitionOf(Call->getCalledOperand()))
        Visit(*Call, *Callee);
}

FunctionSet withCallees(FunctionSet Roots) {
  for (size_t I = 0; I < Roots.size(); ++I)
    forEachCall(*Roots[I],
                [&](CallBase &, Function &Callee) { Roots.insert(&Callee); });
  return Roots;
}

FunctionSet withCallbacks(FunctionSet Roots) {
  for (size_t Before = 0; Before != Roots.size();) {
    Before = Roots.size();
    FunctionSet Reached = withCallees(Roots);
    auto IsPassedOn = [&](const Use &Reference) {
      auto *Call = dyn_cast<CallBase>(Reference.getUser());
      return Call && Call->isArgOperand(&Reference) &&
             Reached.contains(Call->getFunction());
    };
    for (Function &F : *Roots.front()->getParent())
      if (!F.isDeclaration() && !F.use_empty() && all_of(F.uses(), IsPassedOn))
        Roots.insert(&F);
  }
  return Roots;
}

static bool canCopy(const Function &F) {
  // A label's address, or one in an asm, would still mean the original's.
  return !F.isInterposable() && !F.hasFnAttribute(Attribute::Naked) &&
         none_of(F, [](const BasicBlock &B) { return B.hasAddressTaken(); });
}

FunctionSet copyCallees(const FunctionSet &Roots) {
  DenseMap<Function *, Function *> CopyOf;
  SmallVector<Function *> Work(Roots.begin(), Roots.end());
  FunctionSet Copies;
  while (!Work.empty()) {
    forEachCall(*Work.pop_back_val(), [&](CallBase &Call, Function &Callee) {
      if (Roots.contains(&Callee) || Copies.contains(&Callee) ||
          !canCopy(Callee))
        return;
      Function *&Copy = CopyOf[&Callee];
      if (!Copy) {
        ValueToValueMapTy Map;
        Copy = CloneFunction(&Callee, Map);
        Copy->setName(Callee.getName() + ".unprobed");
        Copy->setLinkage(GlobalValue::InternalLinkage);
        Copy->setComdat(nullptr);
        Copies.insert(Copy);
        Work.push_back(Copy);
      }
      Call.setCalledOperand(Copy);
    });
  }
  return Copies;
}

/// An asm that needs a constant it does not have yet, or a call that is an
/// error unless it is optimised away.
static bool needsFolding(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  if (!Call)
    return false;
  if (const auto *Asm = dyn_cast<InlineAsm>(Call->getCalledOperand()))
    return !all_of(Call->args(), IsaPred<Constant>) &&
           any_of(Asm->ParseConstraints(), [](const auto &Constraint) {
             return Constraint.Type == InlineAsm::isInput &&
                    Constraint.Codes.size() == 1 &&
                    Constraint.Codes[0].size() == 1 &&
                    StringRef("insIJKLMNOP").contains(Constraint.Codes[0][0]);
           });
  return Call->hasFnAttr("dontcall-error") || Call->hasFnAttr("dontcall-warn");
}

static bool takesInteger(const Function &F) {
  return any_of(F.args(),
                [](const Argument &A) { return A.getType()->isIntegerTy(); });
}

/// The old way to say the same: `default: bad_size();`, defined nowhere.
static bool mayCallUndefined(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  const auto *Callee =
      Call ? dyn_cast<Function>(Call->getCalledOperand()) : nullptr;
  const Function &F = *I.getFunction();
  return Callee && Callee->isDeclaration() && !Callee->isIntrinsic() &&
         Call->arg_empty() && Call->use_empty() && !Call->doesNotReturn() &&
         !I.getParent()->isEntryBlock() && F.hasLocalLinkage() &&
         F.hasFnAttribute(Attribute::InlineHint) && takesInteger(F);
}

FunctionSet findInlineOnly(Module &M) {
  FunctionSet Found;
  for (Function &F : M)
    if (F.isDiscardableIfUnused() &&
        any_of(instructions(F), [](Instruction &I) {
          return needsFolding(I) || mayCallUndefined(I);
        }))
      Found.insert(&F);
  // A caller may only be passing its own argument on.
  for (size_t I = 0; I < Found.size(); ++I)
    for (User *Reference : Found[I]->users())
      if (auto *Call = dyn_cast<CallBase>(Reference))
        if (Function *Caller = Call->getFunction();
            Caller->isDiscardableIfUnused() && takesInteger(*Caller) &&
            !all_of(Call->args(), IsaPred<Constant>))
          Found.insert(Caller);
  return Found;
}

void admitSideEffects(Function &F) {
  AttributeMask Promises;
  for (Attribute::AttrKind Kind :
       {Attribute::Memory, Attribute::Speculatable, Attribute::NoSync,
        Attribute::NoFree, Attribute::WillReturn})
    Promises.addAttribute(Kind);
  for (SmallVector<Function *> Work{&F}; !Work.empty();) {
    Function *Callee = Work.pop_back_val();
    Callee->removeFnAttrs(Promises);
    for (User *Reference : Callee->users()) {
      auto *Call = dyn_cast<CallBase>(Reference);
      if (!Call || Call->getCalledOperand() != Callee)
        continue;
      if (Call->getAttributes().hasFnAttr(Attribute::Memory))
        Call->removeFnAttrs(Promises);
      if (Function *Caller = Call->getFunction();
          Caller->hasFnAttribute(Attribute::Memory)) {
        Caller->removeFnAttr(Attribute::Memory);
        Work.push_back(Caller);
      }
    }
  }
}

} // namespace cygnet
