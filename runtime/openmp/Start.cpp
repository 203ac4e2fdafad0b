//===- Start.cpp - Starting Cygnet's OMPT tool ----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/loader/LoadedImage.h"
#include "openmp/ChainedTool.h"
#include "openmp/Events.h"
#include <errno.h>

namespace cygnet::runtime {

static void *PauseDevice, *PauseAllDevices;

static int softened(int Kind) {
  constexpr int Soft = 1, Hard = 2;
  return Kind == Hard ? Soft : Kind;
}

static int pauseDevice(int Kind, int Device) {
  return reinterpret_cast<int (*)(int, int)>(PauseDevice)(softened(Kind),
                                                          Device);
}

static int pauseAllDevices(int Kind) {
  return reinterpret_cast<int (*)(int)>(PauseAllDevices)(softened(Kind));
}

/// At a hard pause libomp ends its tool, and never starts one again. So each
/// becomes a soft pause. OpenMP allows that, since a program can rely on no
/// state after a hard pause.
static void softenPauses(const LoadedImage &Libomp) {
  // Fortran's module binds to these names too.
  const Interposer Interceptors[] = {
      {"omp_pause_resource", reinterpret_cast<void *>(pauseDevice),
       &PauseDevice},
      {"omp_pause_resource_all", reinterpret_cast<void *>(pauseAllDevices),
       &PauseAllDevices}};
  interpose(Libomp, Interceptors, sizeof(Interceptors) / sizeof(*Interceptors));
}

static int initializeTool(ompt_function_lookup_t Lookup, int InitialDevice,
                          ompt_data_t *) {
  connectToLibomp(Lookup);
  LoadedImage::forEach([&](const LoadedImage &Library) {
    if (!Library.contains(reinterpret_cast<void *>(Lookup)))
      return;
    softenPauses(Library);
    listenToLocks(Library);
  });
  listenToRegions();
  listenToTargets();
  initializeChainedTool(InitialDevice);
  noteToolStarted();
  return 1;
}

/// The `ompt_start_tool` that libomp would find before Cygnet's, or null.
static void *EarlierTool;

static ompt_start_tool_result_t *startTool(unsigned Version,
                                           const char *Runtime) {
  static ompt_start_tool_result_t Tool{
      initializeTool, [](ompt_data_t *) { finalizeChainedTool(); }, {}};
  // The search for a chained tool comes across this tool too.
  static bool IsSearching;
  if (IsSearching)
    return nullptr;
  IsSearching = true;
  findChainedTool(EarlierTool, Version, Runtime);
  IsSearching = false;
  return &Tool;
}

// A tool that is preloaded or linked into the program comes before this library
// in the loader's order, and would silently be the only one.
__attribute__((constructor(102))) static void comeBeforeOtherTools() {
  int SavedErrno = errno;
  const Interposer Start{"ompt_start_tool", reinterpret_cast<void *>(startTool),
                         &EarlierTool};
  bool IsFound = false;
  LoadedImage::forEach([&](const LoadedImage &Library) {
    if (IsFound || !(IsFound = Library.find(Start.Name)))
      return;
    if (!Library.contains(&EarlierTool))
      interpose(Library, &Start, 1);
  });
  errno = SavedErrno;
}

} // namespace cygnet::runtime

extern "C" __attribute__((visibility("default"))) ompt_start_tool_result_t *
ompt_start_tool(unsigned Version, const char *Runtime) {
  return cygnet::runtime::startTool(Version, Runtime);
}
