//===- Lifetime.cpp - Start, fork, exec, exit and the C API ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/Lifetime.h"
#include "cygnet/cygnet.h"
#include "host/Arena.h"
#include "host/Devices.h"
#include "host/Messages.h"
#include "host/Output.h"
#include "host/Recording.h"
#include "host/Sampler.h"
#include "host/Settings.h"
#include "host/Threads.h"
#include <link.h>
#include <pthread.h>
#include <stdlib.h>

using namespace cygnet;
using namespace cygnet::runtime;

static void noteOpenMPLibraries() {
  dl_iterate_phdr(
      [](dl_phdr_info *Library, size_t, void *) {
        const char *Name = baseName(Library->dlpi_name);
        const char *Switch = secure_getenv("OMP_TOOL");
        if (after(Name, "libgomp"))
          setGap(Gap::GnuOpenMP);
        if (after(Name, "libomp.") && Switch && (*Switch | 0x20) == 'd')
          setGap(Gap::NoOpenMPTool);
        return 0;
      },
      nullptr);
  if (isOpenMPToolActive && isOpenMPToolActive())
    return;
  for (const KnownSite *Each = firstSite(); Each; Each = readShared(Each->Next))
    if (Each->Site.Kind >= format::SiteKind::Parallel &&
        Each->Site.Kind <= format::SiteKind::Task)
      setGap(Gap::NoOpenMPTool);
}

static void beginProfile(bool IsForked) {
  int Saved = errno;
  openOutput(IsForked);
  startSampler();
  errno = Saved;
}

static void restartInChild() {
  SignalBlock Blocked;
  Structure.unlock();
  Output.unlock();
  forgetOtherThreads();
  forgetRecorded();
  forgetDevices();
  if (resetOpenMPInChild)
    resetOpenMPInChild();
  beginProfile(/*IsForked=*/true);
}

// The priority matters in a static link: first to start, and last to end.
__attribute__((constructor(101))) static void start() {
  int Saved = errno;
  readSettings();
  noteOpenMPLibraries();
  if (prepareOpenMP)
    prepareOpenMP();
  pthread_atfork(nullptr, nullptr, restartInChild);
  errno = Saved;
  beginProfile(/*IsForked=*/false);
}

void CYGNET_ENTRY(before_leaving)() {
  if (!ownsOutput())
    return;
  Critical Saving(Output);
  pauseOutput(true);
  sayPending();
  saveProfile(Occasion::End);
}

void CYGNET_ENTRY(after_leaving)() {
  if (!ownsOutput())
    return;
  Critical Saving(Output);
  pauseOutput(false);
  saveProfile(Occasion::Start);
}

__attribute__((destructor(101))) static void finish() {
  noteOpenMPLibraries();
  CYGNET_ENTRY(before_leaving)();
}

void cygnet_start() {
  Critical Changing(Output);
  setRecording(true);
}

void cygnet_stop() {
  Critical Changing(Output);
  setRecording(false);
}

void cygnet_reset() {
  Critical Changing(Output);
  forgetRecorded();
}

int cygnet_write(const char *Path) {
  Critical Saving(Output);
  return saveProfile(Occasion::Requested, Path);
}
