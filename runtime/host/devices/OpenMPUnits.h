//===- OpenMPUnits.h - Reading the counters of OpenMP's devices -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A unit is a source file with device counters. They are read at safe points,
// and when the unit's library is closed or the program exits. Asking
// libomptarget about a device starts that device and runs the image's
// constructors on it, so only devices that the program has used are read.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_DEVICES_OPENMPUNITS_H
#define CYGNET_HOST_DEVICES_OPENMPUNITS_H

#include "cygnet/Layout.h"
#include "host/devices/DeviceCounts.h"

namespace cygnet::runtime {

/// Notes that the program has used \p Device, or the default one if that is
/// negative.
void noteOpenMPDevice(int64_t Device);

/// Returns the default device for a negative \p Device. The result stays
/// negative until a unit has been added.
int64_t resolveOpenMPDevice(int64_t Device);

/// These surround the time in which a directive keeps \p Device busy. They may
/// come from different threads, and one directive may have several pairs.
void beginDeviceWork(int64_t Device);
void endDeviceWork(int64_t Device);

/// The calling thread has just waited for tasks, or for the device \p Awaited.
void passOpenMPSafePoint(int64_t Awaited = MostDevices);

/// A forked child can use none of its parent's devices.
void forgetOpenMPUnits();

} // namespace cygnet::runtime

#endif // CYGNET_HOST_DEVICES_OPENMPUNITS_H
