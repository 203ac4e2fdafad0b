//===- Vendor.h - Calling CUDA or HIP behind the program's back -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_DEVICES_VENDOR_H
#define CYGNET_HOST_DEVICES_VENDOR_H

#include "cygnet/GpuLayout.h"

namespace cygnet::runtime {

using layout::GpuFunction;

/// Makes the runtime's calls of CUDA or HIP on one thread. The destructor
/// restores the thread's last error and capture mode.
class Vendor {
public:
  // These values are the same in CUDA and HIP.
  static constexpr int Success = 0, NotReady = 600, NotSupported = 801,
                       CaptureImplicit = 906;

  explicit Vendor(const layout::GpuInterface &Interface);
  ~Vendor();
  Vendor(const Vendor &) = delete;
  Vendor &operator=(const Vendor &) = delete;

  layout::DeviceApi api() const { return Interface.Api; }
  bool has(GpuFunction Function) const { return address(Function); }

  template <typename... Types>
  int call(GpuFunction Function, Types... Arguments) const {
    auto *Callee = reinterpret_cast<int (*)(Types...)>(address(Function));
    return Callee ? Callee(Arguments...) : NotSupported;
  }

  /// The program has not yet fetched an error, which a call that fails would
  /// replace.
  bool hasPendingError() const { return HasPendingError; }

  /// Call this before a query or a copy. While any thread captures a graph,
  /// such calls would otherwise spoil the capture.
  void relaxCapture();

  /// Returns a negative number on an error. This creates no context.
  int currentDevice() const;
  /// Whether work that is given to \p Stream is not run, but put in a graph.
  bool isCapturing(void *Stream) const;
  /// Whether a copy in the default stream would start at once.
  bool canCopyAtOnce();
  /// This changes when the current device is reset. It is 0 if unknown.
  uint64_t contextId() const;
  /// Returns an event that serves only for timing, or null if none can be
  /// created.
  void *createEvent() const;
  /// Makes the driver load \p Kernel, as it would in its first launch.
  void load(const void *Kernel) const;
  bool isDeviceMemory(const void *Address) const;

private:
  void *address(GpuFunction Function) const {
    return Interface.Functions[static_cast<unsigned>(Function)];
  }
  bool hasError() const;

  const layout::GpuInterface &Interface;
  bool HasPendingError;
  bool IsRelaxed = false;
  int OtherCaptureMode = 0;
};

} // namespace cygnet::runtime

#endif // CYGNET_HOST_DEVICES_VENDOR_H
