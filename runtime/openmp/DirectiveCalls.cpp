//===- DirectiveCalls.cpp - What probes call around a directive -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "cygnet/EntryPoints.h"
#include "host/devices/Directives.h"
#include "host/devices/OpenMPUnits.h"
#include "host/process/Process.h"
#include "openmp/Events.h"

using namespace cygnet;
using namespace cygnet::runtime;

layout::Edge *CYGNET_ENTRY(before_target)(int64_t Device) {
  noticeFork();
  BegunDirective Begun = beginDirective(Device);
#ifdef CYGNET_IS_OMPT_TOOL
  adoptTargetTask(Begun.Caller, Begun.Directive, Device);
#endif
  return Begun.Before.forProbe();
}

void CYGNET_ENTRY(after_target_launch)(layout::Edge *Row, int64_t Device,
                                       int Status) {
  endLaunchDirective(Context::fromProbe(Row), Device, Status);
}

void CYGNET_ENTRY(after_target_data)(layout::Edge *Row, int64_t Device) {
  endDataDirective(Context::fromProbe(Row), Device);
}

void CYGNET_ENTRY(after_task_wait)() { passOpenMPSafePoint(); }
