//===- Gpus.h - The CUDA and HIP devices that the program uses ------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_DEVICES_GPUS_H
#define CYGNET_HOST_DEVICES_GPUS_H

#include "host/devices/ReadSchedule.h"
#include "host/devices/RunningKernels.h"

namespace cygnet::runtime {

/// DeviceLock guards everything in this header.
struct Gpu {
  Gpu *Next;
  layout::DeviceApi Api;
  int Number;
  /// A launch has succeeded since the last reset, so the device has a context.
  bool HasRun;
  /// Each unit knows that it has to read this device before the program ends.
  bool HasToldUnits;
  /// A kernel did not end in time, and is not waited for again.
  bool IsStuck;
  /// The launches that other threads are in the middle of.
  unsigned OpenLaunches;
  uint64_t ContextId;
  /// The kernels that were launched recently, by a hash of their handles.
  const void *Loaded[256];
  RunningKernels Kernels;
  ReadSchedule Reads;

  /// Drops the events if the device was reset by code that Cygnet did not
  /// compile. It must be the calling thread's device.
  void noticeReset(Vendor &Calls);

  /// Collects the launches that end within \p PatienceNs. Returns true if the
  /// device is idle then, so that a copy would not wait.
  bool settle(Vendor &Calls, uint64_t PatienceNs);

  /// Calls \p Work on a thread whose device this is. It creates no context on
  /// any other device, and leaves the calling thread's current device and last
  /// error unchanged.
  template <typename Function>
  void visit(const layout::GpuInterface &Interface, Function Work) {
    visit(Interface, &Work, [](void *Erased, Vendor &Calls) {
      (*static_cast<Function *>(Erased))(Calls);
    });
  }

private:
  void visit(const layout::GpuInterface &Interface, void *Work,
             void (*Run)(void *Work, Vendor &Calls));
};

Gpu *firstGpu();

/// The calling thread's device, if a kernel has run on it. Before the first
/// launch this does not call the vendor.
Gpu *currentGpuIfUsed(const layout::GpuInterface &Interface);
/// The calling thread's device, or null if there is none.
Gpu *currentGpu(const Vendor &Calls);

/// A forked child can use none of its parent's devices.
void forgetGpus();

} // namespace cygnet::runtime

#endif // CYGNET_HOST_DEVICES_GPUS_H
