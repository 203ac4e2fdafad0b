//===- Targets.cpp - Target directives in the call tree -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// libomptarget sends a tool either the plain events or the `emi` ones. Cygnet
// asks for the plain ones, and also understands those that a guest may ask for.
//===----------------------------------------------------------------------===//

#include "host/Recording.h"
#include "openmp/Events.h"
#include "openmp/Guest.h"

namespace cygnet::runtime {

using format::SiteKind;

static void noteTarget(ompt_target_t Kind, ompt_scope_endpoint_t Endpoint,
                       const void *Code) {
  if (Endpoint == ompt_scope_end)
    return endDetour(Detour::Kind::Target);
  bool RunsCode = Kind == ompt_target || Kind == ompt_target_nowait;
  const layout::Site *Site =
      takeConstruct(RunsCode ? SiteKind::Target : SiteKind::TargetData, Code);
  Node *Current = currentNode();
  Node *Directive = Current && Site ? &findChild(*Current, *Site) : nullptr;
  if (Directive)
    ++Directive->Calls;
  beginDetour(Detour::Kind::Target, rowOf(Directive));
}

static void noteTransfer(ompt_target_data_op_t Kind, size_t Bytes) {
  const Detour *Last = innermostDetour();
  if (!Last || Last->Cause != Detour::Kind::Target || !Last->Before)
    return;
  Node *Current = currentNode();
  DetailedNode *Directive = Current ? detailsOf(*Current) : nullptr;
  if (!Directive)
    return;
  if (Kind == ompt_target_data_transfer_to_device ||
      Kind == ompt_target_data_transfer_to_device_async)
    record(Directive->Counts.BytesToDevice, Bytes);
  else if (Kind == ompt_target_data_transfer_from_device ||
           Kind == ompt_target_data_transfer_from_device_async)
    record(Directive->Counts.BytesFromDevice, Bytes);
}

static void onTarget(ompt_target_t Kind, ompt_scope_endpoint_t Endpoint,
                     int Device, ompt_data_t *Task, ompt_id_t Id,
                     const void *Code) {
  noteTarget(Kind, Endpoint, Code);
  tellGuest(ompt_callback_target, Kind, Endpoint, Device, Task, Id, Code);
}

static void onTargetEmi(ompt_target_t Kind, ompt_scope_endpoint_t Endpoint,
                        int Device, ompt_data_t *Task, ompt_data_t *TargetTask,
                        ompt_data_t *Target, const void *Code) {
  noteTarget(Kind, Endpoint, Code);
  tellGuest(ompt_callback_target_emi, Kind, Endpoint, Device, Task, TargetTask,
            Target, Code);
}

static void onData(ompt_id_t Target, ompt_id_t Operation,
                   ompt_target_data_op_t Kind, void *From, int FromDevice,
                   void *To, int ToDevice, size_t Bytes, const void *Code) {
  noteTransfer(Kind, Bytes);
  tellGuest(ompt_callback_target_data_op, Target, Operation, Kind, From,
            FromDevice, To, ToDevice, Bytes, Code);
}

static void onDataEmi(ompt_scope_endpoint_t Endpoint, ompt_data_t *TargetTask,
                      ompt_data_t *Target, ompt_id_t *Operation,
                      ompt_target_data_op_t Kind, void *From, int FromDevice,
                      void *To, int ToDevice, size_t Bytes, const void *Code) {
  if (Endpoint != ompt_scope_end)
    noteTransfer(Kind, Bytes);
  tellGuest(ompt_callback_target_data_op_emi, Endpoint, TargetTask, Target,
            Operation, Kind, From, FromDevice, To, ToDevice, Bytes, Code);
}

void listenToTargets() {
  setHandler<ompt_callback_target_t>(ompt_callback_target, onTarget);
  setHandler<ompt_callback_target_data_op_t>(ompt_callback_target_data_op,
                                             onData);
  setHandler<ompt_callback_target_emi_t>(ompt_callback_target_emi, onTargetEmi,
                                         /*IsWanted=*/false);
  setHandler<ompt_callback_target_data_op_emi_t>(
      ompt_callback_target_data_op_emi, onDataEmi, /*IsWanted=*/false);
}

} // namespace cygnet::runtime
