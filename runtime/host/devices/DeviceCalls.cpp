//===- DeviceCalls.cpp - The entry points that concern devices ------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "cygnet/EntryPoints.h"
#include "host/devices/GpuCalls.h"
#include "host/devices/GpuUnits.h"
#include "host/devices/OpenMPUnits.h"
#include "host/os/Settings.h"
#include "host/output/ProfileFile.h"
#include "host/process/Process.h"

using namespace cygnet;
using namespace cygnet::runtime;

/// A crash in the first moments must also leave a profile that says that the
/// device counts are missing.
static void saveIfFirst(bool IsFirstCountedFile) {
  if (IsFirstCountedFile && settings().SaveEveryNs)
    saveProfile(SaveReason::Now);
}

void CYGNET_ENTRY(add_device_unit)(const layout::DeviceUnit *Source) {
  saveIfFirst(addOpenMPUnit(*Source));
}

void CYGNET_ENTRY(add_gpu_unit)(const layout::GpuUnit *Source) {
  saveIfFirst(addGpuUnit(*Source));
}

void CYGNET_ENTRY(before_gpu_call)(layout::GpuCall *Call) {
  noticeFork();
  beginGpuCall(*Call);
}

void CYGNET_ENTRY(after_gpu_call)(layout::GpuCall *Call, int Status) {
  endGpuCall(*Call, Status);
}
