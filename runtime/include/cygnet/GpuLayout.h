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

/// The vendor's functions that the runtime calls, without the prefix `cuda` or
/// `hip`.
#define CYGNET_GPU_FUNCTIONS(FUNCTION)                                         \
  FUNCTION(GetDevice)                                                          \
  FUNCTION(SetDevice)                                                          \
  FUNCTION(MemcpyFromSymbol)                                                   \
  FUNCTION(Memcpy)                                                             \
  FUNCTION(PeekAtLastError)                                                    \
  FUNCTION(GetLastError)                                                       \
  FUNCTION(StreamQuery)                                                        \
  FUNCTION(StreamIsCapturing)                                                  \
  FUNCTION(StreamGetId)                                                        \
  FUNCTION(ThreadExchangeStreamCaptureMode)                                    \
  FUNCTION(PointerGetAttributes)                                               \
  FUNCTION(EventCreateWithFlags)                                               \
  FUNCTION(EventRecord)                                                        \
  FUNCTION(EventElapsedTime)                                                   \
  FUNCTION(FuncGetAttributes)                                                  \
  FUNCTION(MemcpyFromSymbolAsync)                                              \
  FUNCTION(MemcpyAsync)                                                        \
  FUNCTION(StreamSynchronize)

#define CYGNET_ENUMERATOR(Name) Name,
enum class GpuFunction : uint8_t { CYGNET_GPU_FUNCTIONS(CYGNET_ENUMERATOR) };
#undef CYGNET_ENUMERATOR

#define CYGNET_STRING(Name) #Name,
inline constexpr const char *GpuFunctionNames[] = {
    CYGNET_GPU_FUNCTIONS(CYGNET_STRING)};
#undef CYGNET_STRING

/// The vendor's runtime that one program or library is linked with.
struct GpuInterface {
  DeviceApi Api;
  /// An element is null if this version of the vendor's runtime lacks the
  /// function.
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
  /// This is like DeviceUnit::Anchor, but is null if the file has no counters.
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
  /// The call waits for an event, or is a copy or a release that blocks.
  WaitForSome,
  /// The call is a query that succeeds only if some work has ended.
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

/// One call of the vendor's runtime. It lies in the caller's frame, and the
/// fields that do not apply are 0.
struct GpuCall {
  const GpuInterface *Interface;
  GpuAction Action;
  CopyDirection Direction;
  /// The device's default stream is always null here, and never
  /// hipStreamLegacy, which ROCm 6.3's hipEventRecord would dereference.
  void *Stream;
  /// The site of a launch is Named if that is set, or else the site that a
  /// GpuUnit has for Kernel, or else Launcher. A launch without a site gets no
  /// node.
  const Site *Named, *Launcher;
  const void *Kernel;
  uint64_t Bytes;
  /// The destination and the source of a copy. Either is null if it is a device
  /// variable.
  const void *To, *From;
  /// The runtime keeps its state here during the call.
  void *Private[6];
};

} // namespace cygnet::layout

#endif // CYGNET_GPULAYOUT_H
