//===- Lifetime.cpp - The runtime's start and end -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "cygnet/EntryPoints.h"
#include "host/base/Caveats.h"
#include "host/base/Log.h"
#include "host/heap/Interceptors.h"
#include "host/libc/Linkage.h"
#include "host/libc/Wrapped.h"
#include "host/loader/ImageLookup.h"
#include "host/loader/LoadedImage.h"
#include "host/mpi/Search.h"
#include "host/os/Settings.h"
#include "host/output/ProfileFile.h"
#include "host/process/Confinement.h"
#include "host/process/Process.h"
#include "host/threads/Recording.h"
#include "host/threads/ThreadLife.h"

#include <pthread.h>
#include <stdlib.h>

using namespace cygnet;
using namespace cygnet::runtime;

/// In a `dlmopen` namespace of its own, the runtime cannot see what the program
/// does, and may be unloaded at any time. So it leaves nothing running.
static void startInOwnNamespace() {
  addCaveat(CaveatCode::OwnNamespace);
  turnTimeOff();
  doWithoutThreadKeys();
  startProcess();
  startCountingAllocations();
}

static void startForWholeProcess() {
  // Without the interceptors, the background thread would miss a `setuid` and
  // keep the old rights.
  if (!interceptLibc()) {
    addCaveat(CaveatCode::NotIntercepted);
    say(Message()
        << "cannot intercept libc's functions, so no time is sampled");
    turnTimeOff();
  }
  interceptBoostContext();
  testInheritedFilter();
  startProcess();
  pthread_atfork([] { prepareForClone(0); }, nullptr, restartIfForked);
  at_quick_exit(saveAtEnd);
  searchForMpi();
  interceptAllocators();
  if (settings().Time == TimeMode::Off)
    return;
  // The time before the first probe belongs to the profile too, and so does
  // the time of a host that has loaded the runtime late.
  thisThread();
  if (LoadedImage Program(programImage());
      !isWrappedByLinker() && !Program.needs("libcygnet.so"))
    countEarlierCpuTime();
}

// In a static link, the priority makes this the first to start and last to end.
__attribute__((constructor(101))) static void startRuntime() {
  int SavedErrno = errno;
  rememberStandardError();
  readSettings();
  if (!stayLoaded())
    startInOwnNamespace();
  else if (!settings().IsSetUserId)
    startForWholeProcess();
  errno = SavedErrno;
}

__attribute__((destructor(101))) static void finishRuntime() {
  saveAtExit();
  if (!hasCaveat(CaveatCode::OwnNamespace) || !isBeingUnloaded())
    return;
  closeProfileFile();
  releaseAllMemory();
}
