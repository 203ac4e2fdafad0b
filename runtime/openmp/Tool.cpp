//===- Tool.cpp - Starting Cygnet's OMPT tool -----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/Lifetime.h"
#include "openmp/Events.h"
#include "openmp/Guest.h"
#include "openmp/LockTable.h"
#include "openmp/Redirect.h"

namespace cygnet::runtime {

static bool IsToolActive;

static int initializeTool(ompt_function_lookup_t Lookup, int InitialDevice,
                          ompt_data_t *) {
  connectToRuntime(Lookup);
  listenToRegions();
  listenToLocks();
  listenToTargets();
  initializeGuest(InitialDevice);
  IsToolActive = true;
  return 1;
}

static ompt_start_tool_result_t *startTool(unsigned Version,
                                           const char *Runtime) {
  static ompt_start_tool_result_t Tool{
      initializeTool, [](ompt_data_t *) { finalizeGuest(); }, {}};
  // The search for a guest comes across this tool too.
  static bool IsSearching;
  if (IsSearching)
    return nullptr;
  IsSearching = true;
  findGuest(Version, Runtime);
  IsSearching = false;
  return &Tool;
}

// A tool that is preloaded or linked into the program comes before this library
// in the loader's order, and would silently be the only one.
void prepareOpenMP() {
  redirectOpenMPCalls("ompt_start_tool", reinterpret_cast<void *>(startTool));
}

void resetOpenMPInChild() { unlockLockTable(); }

bool isOpenMPToolActive() { return IsToolActive; }

} // namespace cygnet::runtime

extern "C" __attribute__((visibility("default"))) ompt_start_tool_result_t *
ompt_start_tool(unsigned Version, const char *Runtime) {
  return cygnet::runtime::startTool(Version, Runtime);
}
