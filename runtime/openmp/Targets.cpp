//===- Targets.cpp - Target directives in the call tree -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// libomptarget sends a tool either the plain events or the `emi` ones. Cygnet
// asks for the plain ones, and also understands those that a chained tool may
// ask for.
//
// A `nowait` directive is an untied task. Its first run gives the device the
// work, and is all that the target events cover. libomp then runs it again and
// again, on any helper thread, until the device is done. Those runs go to the
// directive's node too, and the host's clock times the task from its first run
// to its end.
//===----------------------------------------------------------------------===//

#include "host/base/System.h"
#include "host/devices/Directives.h"
#include "host/devices/OpenMPUnits.h"
#include "host/threads/Recording.h"
#include "host/threads/ThreadLife.h"
#include "host/tree/Tree.h"
#include "openmp/ChainedTool.h"
#include "openmp/ConstructNames.h"
#include "openmp/ContextStack.h"
#include "openmp/Events.h"

namespace cygnet::runtime {

using format::SiteKind;

void adoptTargetTask(const Node *Caller, Node *Directive, int64_t Device) {
  const SavedContext *Innermost = innermostScope();
  Handoff *Task = Innermost && Innermost->Cause == Scope::Task
                      ? handoffIn(Innermost->Task)
                      : nullptr;
  if (!Task || !Task->IsUntiedTask || Task->DeviceStartNs ||
      (Caller && takeOver(*Task).node() != Caller))
    return;
  Task->Device = resolveOpenMPDevice(Device);
  beginDeviceWork(Task->Device);
  Task->DeviceStartNs = monotonicNs();
  if (Directive)
    Task->Path.store(Directive);
}

void endTargetTask(const Handoff &Task) {
  endDeviceWork(Task.Device);
  Node *Path = takeOver(Task).node();
  if (!Path || !Path->Site || !format::isTarget(Path->kind()))
    return;
  count<&format::Transfer::Timed>(*Path);
  count<&format::Transfer::TimedNs>(
      *Path, lessOrZero(monotonicNs(), Task.DeviceStartNs));
}

static void noteTarget(ompt_target_t Kind, ompt_scope_endpoint_t Endpoint,
                       int Device, const void *Code) {
  if (Endpoint == ompt_scope_end) {
    endDeviceWork(Device);
    return endScope(Scope::Target);
  }
  beginDeviceWork(Device);
  bool RunsCode = Kind == ompt_target || Kind == ompt_target_nowait;
  const layout::Site *Site =
      takeConstruct(RunsCode ? SiteKind::Target : SiteKind::TargetData, Code);
  Node *Current = currentNode();
  Node *Directive = Current && Site ? &findCallee(*Current, *Site) : nullptr;
  countDirective(Directive, Device);
  adoptTargetTask(Current, Directive, Device);
  beginScope(Scope::Target, Directive ? Context::of(*Directive) : Context());
}

static void noteTransfer(ompt_target_data_op_t Kind, size_t Bytes) {
  const SavedContext *Innermost = innermostScope();
  if (!Innermost || Innermost->Cause != Scope::Target || !Innermost->Before)
    return;
  Node *Directive = currentNode();
  if (!Directive || !Directive->Site || !format::isTarget(Directive->kind()))
    return;
  if (Kind == ompt_target_data_transfer_to_device ||
      Kind == ompt_target_data_transfer_to_device_async)
    count<&format::Transfer::ToDevice>(*Directive, Bytes);
  else if (Kind == ompt_target_data_transfer_from_device ||
           Kind == ompt_target_data_transfer_from_device_async)
    count<&format::Transfer::FromDevice>(*Directive, Bytes);
}

static void onTarget(ompt_target_t Kind, ompt_scope_endpoint_t Endpoint,
                     int Device, ompt_data_t *Task, ompt_id_t Id,
                     const void *Code) {
  noteTarget(Kind, Endpoint, Device, Code);
  tellChainedTool(ompt_callback_target, Kind, Endpoint, Device, Task, Id, Code);
}

static void onTargetEmi(ompt_target_t Kind, ompt_scope_endpoint_t Endpoint,
                        int Device, ompt_data_t *Task, ompt_data_t *TargetTask,
                        ompt_data_t *Target, const void *Code) {
  noteTarget(Kind, Endpoint, Device, Code);
  tellChainedTool(ompt_callback_target_emi, Kind, Endpoint, Device, Task,
                  TargetTask, Target, Code);
}

static void onData(ompt_id_t Target, ompt_id_t Operation,
                   ompt_target_data_op_t Kind, void *From, int FromDevice,
                   void *To, int ToDevice, size_t Bytes, const void *Code) {
  noteTransfer(Kind, Bytes);
  tellChainedTool(ompt_callback_target_data_op, Target, Operation, Kind, From,
                  FromDevice, To, ToDevice, Bytes, Code);
}

static void onDataEmi(ompt_scope_endpoint_t Endpoint, ompt_data_t *TargetTask,
                      ompt_data_t *Target, ompt_id_t *Operation,
                      ompt_target_data_op_t Kind, void *From, int FromDevice,
                      void *To, int ToDevice, size_t Bytes, const void *Code) {
  if (Endpoint != ompt_scope_end)
    noteTransfer(Kind, Bytes);
  tellChainedTool(ompt_callback_target_data_op_emi, Endpoint, TargetTask,
                  Target, Operation, Kind, From, FromDevice, To, ToDevice,
                  Bytes, Code);
}

void listenToTargets() {
  setHandler<ompt_callback_target_t>(ompt_callback_target, onTarget);
  setHandler<ompt_callback_target_data_op_t>(ompt_callback_target_data_op,
                                             onData);
  setHandler<ompt_callback_target_emi_t>(ompt_callback_target_emi, onTargetEmi,
                                         /*IsAlwaysNeeded=*/false);
  setHandler<ompt_callback_target_data_op_emi_t>(
      ompt_callback_target_data_op_emi, onDataEmi, /*IsAlwaysNeeded=*/false);
}

} // namespace cygnet::runtime
