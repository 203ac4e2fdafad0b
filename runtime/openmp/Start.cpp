//===- Start.cpp - Starting Cygnet's OMPT tool ----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/loader/LoadedImage.h"
#include "openmp/ChainedTool.h"
#include "openmp/Events.h"
#include "openmp/Interceptors.h"
#include "openmp/MissingTool.h"
#include <errno.h>

namespace cygnet::runtime {

static int initializeTool(ompt_function_lookup_t Lookup, int InitialDevice,
                          ompt_data_t *) {
  connectToLibomp(Lookup);
  LoadedImage::forEach([&](const LoadedImage &Library) {
    if (Library.contains(reinterpret_cast<void *>(Lookup)))
      interceptLibomp(Library);
  });
  listenToRegions();
  listenToLocks();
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
