//===- GpuLayout.h - What programs tell the runtime of CUDA and HIP -------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// HIP's runtime has the functions, constants and structures of CUDA's under
// other names. So each API has one table of functions, and the same code serves
// both. Layout.h's version covers this file too.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_GPULAYOUT_H
#define CYGNET_GPULAYOUT_H

#include "cygnet/Layout.h"

namespace cygnet::layout {

/// The vendor's functions that the runtime calls.
enum class GpuFunction : uint8_t {
  GetDevice,
  SetDevice,
  MemcpyFromSymbol,
  Memcpy,
  PeekAtLastError,
  GetLastError,
  StreamQuery,
  StreamIsCapturing,
  StreamGetId,
  ThreadExchangeStreamCaptureMode,
  PointerGetAttributes,
  EventCreateWithFlags,
  EventRecord,
  EventElapsedTime,
  FuncGetAttributes,
  MemcpyFromSymbolAsync,
  MemcpyAsync,
  StreamSynchronize,
};

/// Their names after `cuda` or `hip`, in the same order.
inline constexpr const char *GpuFunctionNames[] = {
    "GetDevice",
    "SetDevice",
    "MemcpyFromSymbol",
    "Memcpy",
    "PeekAtLastError",
    "GetLastError",
    "StreamQuery",
    "StreamIsCapturing",
    "StreamGetId",
    "ThreadExchangeStreamCaptureMode",
    "PointerGetAttributes",
    "EventCreateWithFlags",
    "EventRecord",
    "EventElapsedTime",
    "FuncGetAttributes",
    "MemcpyFromSymbolAsync",
    "MemcpyAsync",
    "StreamSynchronize"};

/// The vendor's runtime that one program or library is linked with.
struct GpuInterface {
  DeviceApi Api;
  /// One that this version of the vendor's runtime lacks is null.
  void *Functions[sizeof(GpuFunctionNames) / sizeof(*GpuFunctionNames)];
};

struct GpuKernel {
  /// This is what a launch names the kernel by.
  const void *Handle;
  /// This is null if the lists leave the kernel out.
  const Site *Named;
};

/// A source file that has device counters or kernels, or that calls the vendor.
struct GpuUnit {
  const GpuInterface *Interface;
  /// As in DeviceUnit, or null if the file has no counters.
  void *Anchor;
  void *DsoHandle;
  uint64_t KernelCount;
  const GpuKernel *Kernels;
};

enum class GpuAction : uint32_t {
  Launch,
  /// The stream of this launch was given by an earlier call.
  LaunchInUnknownStream,
  WaitForDevice,
  WaitForStream,
  /// It waits for an event, or is a copy or a release that blocks.
  WaitForSome,
  /// If it succeeds, some work has ended.
  Poll,
  AsyncCopy,
  Reset,
};

constexpr bool isLaunch(GpuAction Action) {
  return Action == GpuAction::Launch ||
         Action == GpuAction::LaunchInUnknownStream;
}

/// These values are those of cudaMemcpyKind and hipMemcpyKind.
enum class CopyDirection : uint32_t {
  WithinHost = 0,
  ToDevice = 1,
  FromDevice = 2,
  WithinDevice = 3,
  ByAddresses = 4,
};

/// This handle is cudaStreamPerThread and hipStreamPerThread.
inline constexpr uintptr_t PerThreadStream = 2;

/// One call of the vendor's runtime. It lies in the caller's frame, and what
/// does not apply is 0.
struct GpuCall {
  const GpuInterface *Interface;
  GpuAction Action;
  CopyDirection Direction;
  /// The device's default stream is always null here, and never
  /// hipStreamLegacy, which ROCm 6.3's hipEventRecord would dereference.
  void *Stream;
  /// A launch has the row Named, or else that which a GpuUnit has for its
  /// Kernel, or else that of its Launcher. With no site at all, it has no row.
  const Site *Named, *Launcher;
  const void *Kernel;
  uint64_t Bytes;
  /// The ends of a copy. That of a device variable is null.
  const void *To, *From;
  /// The runtime keeps its state here during the call.
  void *Private[6];
};

} // namespace cygnet::layout

#endif // CYGNET_GPULAYOUT_H
