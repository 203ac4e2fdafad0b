//===- DeviceRegistration.cpp - The host's side of device counters --------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "devices/DeviceRegistration.h"
#include "cygnet/EntryPoints.h"
#include "emit/IRHelpers.h"
#include "emit/placement/Boundaries.h"
#include "facts/CallGraph.h"
#include "facts/OpenMPNames.h"
#include "facts/Target.h"

using namespace llvm;

namespace cygnet {

Constant *declareDeviceFunction(Module &M, const Twine &Symbol) {
  if (GlobalValue *Known = M.getNamedValue(Symbol.str()))
    return Known;
  return Function::Create(
      FunctionType::get(Type::getVoidTy(M.getContext()), /*isVarArg=*/false),
      GlobalValue::ExternalWeakLinkage, Symbol, M);
}

Constant *dsoHandle(Module &M) {
  auto *Handle = cast<GlobalValue>(
      M.getOrInsertGlobal("__dso_handle", Type::getInt8Ty(M.getContext())));
  Handle->setVisibility(GlobalValue::HiddenVisibility);
  return Handle;
}

Constant *emitRecord(Module &M, const Twine &Name,
                     ArrayRef<Constant *> Fields) {
  Constant *Content = ConstantStruct::getAnon(M.getContext(), Fields);
  return new GlobalVariable(M, Content->getType(), /*isConstant=*/true,
                            GlobalValue::PrivateLinkage, Content, Name);
}

void announceUnit(Module &M, StringRef Entry, Constant *Unit) {
  // Exit handlers run in the reverse order of their constructors. With this
  // priority the counters are read after the user's destructors have launched
  // their kernels, and before OpenMP's device image is unregistered.
  constexpr int AfterImageRegistration = 102;
  callAtStartup(M, Entry, Unit, AfterImageRegistration);
}

void announceOpenMPCounters(Module &M) {
  GlobalVariable *Anchor = findDeviceAnchor(M);
  if (!Anchor)
    return;
  static_assert(offsetof(layout::DeviceUnit, Functions) == 2 * sizeof(void *));
  SmallVector<Constant *> Fields{Anchor, dsoHandle(M)};
  for (const char *Symbol : layout::OpenMPFunctionNames)
    Fields.push_back(declareDeviceFunction(M, Symbol));
  announceUnit(M, CYGNET_ENTRY_NAME(add_device_unit),
               emitRecord(M, "cygnet.unit", Fields));
}

void trackTargetDirectives(Module &M) {
  IRBuilder<> Builder(M.getContext());
  SmallVector<CallBase *> Directives = findCalls(M, [](const Function &Callee) {
    auto Kind = openmp::constructKind(Callee.getName());
    return Kind && format::isTarget(*Kind);
  });
  if (Directives.empty())
    return;
  constexpr unsigned DeviceArgument = 1;
  for (CallBase *Call : Directives) {
    if (Call->arg_size() <= DeviceArgument ||
        !Call->getArgOperand(DeviceArgument)->getType()->isIntegerTy(64))
      continue;
    moveTo(Builder, Call);
    Value *Device = Call->getArgOperand(DeviceArgument);
    SmallVector<Value *, 3> Arguments{emitCall(Builder,
                                               CYGNET_ENTRY_NAME(before_target),
                                               Builder.getPtrTy(), Device),
                                      Device};
    bool IsLaunch = Call->getType()->isIntegerTy(32);
    if (IsLaunch)
      Arguments.push_back(Call);
    moveTo(Builder, placeAfter(*Call));
    emitCall(Builder,
             IsLaunch ? CYGNET_ENTRY_NAME(after_target_launch)
                      : CYGNET_ENTRY_NAME(after_target_data),
             Builder.getVoidTy(), Arguments);
  }
  for (CallBase *Wait : findCalls(M, [](const Function &Callee) {
         return Callee.getName().starts_with("__kmpc_omp_taskwait") ||
                Callee.getName() == "__kmpc_end_taskgroup";
       })) {
    moveTo(Builder, placeAfter(*Wait));
    emitCall(Builder, CYGNET_ENTRY_NAME(after_task_wait), Builder.getVoidTy());
  }
}

} // namespace cygnet
