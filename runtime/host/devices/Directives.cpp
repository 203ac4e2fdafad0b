//===- Directives.cpp - Target directives in profiled code ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/devices/Directives.h"
#include "host/base/Caveats.h"
#include "host/base/System.h"
#include "host/devices/OpenMPUnits.h"
#include "host/threads/ThreadLife.h"
#include "host/tree/Tree.h"
#include <stdlib.h>
#include <strings.h>

extern "C" __attribute__((weak, visibility("default"))) int
omp_get_num_devices();

namespace cygnet::runtime {

static __thread bool IsDirectiveCounted;

void countDirective(Node *Directive, int64_t Device) {
  IsDirectiveCounted = true;
  noteOpenMPDevice(Device);
  if (Directive)
    countDeviceLaunch(*Directive);
}

BegunDirective beginDirective(int64_t Device) {
  Context Before = Context::current();
  IsDirectiveCounted = false;
  beginDeviceWork(Device);
  const layout::Site *Named = threadSlots().Construct;
  Node *Caller =
      Named && format::isTarget(Named->Kind) ? currentNode() : nullptr;
  Node *Directive = Caller ? &findCallee(*Caller, *Named) : nullptr;
  if (Directive)
    Context::of(*Directive).makeCurrent();
  return {Directive ? Before : Context(), Caller, Directive};
}

template <typename Test>
static void endDirective(Context Before, int64_t Device, Test HasUsedDevice) {
  if (!IsDirectiveCounted && HasUsedDevice()) {
    countDirective(Before ? currentNode() : nullptr, Device);
    addCaveat(CaveatCode::NoTargetEvents);
  }
  if (Before)
    Before.makeCurrent();
  endDeviceWork(Device);
  passOpenMPSafePoint(Device);
}

void endLaunchDirective(Context Before, int64_t Device, int Status) {
  endDirective(Before, Device, [&] { return Status == 0; });
}

void endDataDirective(Context Before, int64_t Device) {
  endDirective(Before, Device, [&] {
    // In LLVM 19, omp_get_num_devices counts the devices even if offloading is
    // disabled.
    const char *Policy = getenv("OMP_TARGET_OFFLOAD");
    return (!Policy || strcasecmp(Policy, "disabled") != 0) &&
           omp_get_num_devices &&
           larger(Device, int64_t{0}) < omp_get_num_devices();
  });
}

} // namespace cygnet::runtime
