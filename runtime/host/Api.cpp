//===- Api.cpp - The C API ------------------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "cygnet/EntryPoints.h"
#include "cygnet/cygnet.h"
#include "host/base/Caveats.h"
#include "host/base/Log.h"
#include "host/output/ProfileFile.h"
#include "host/process/Process.h"
#include "host/tree/Recording.h"

using namespace cygnet;
using namespace cygnet::runtime;

void cygnet_start() {
  noticeFork();
  ScopedLock Changing(FiguresLock);
  setRecording(true);
}

void cygnet_stop() {
  noticeFork();
  ScopedLock Changing(FiguresLock);
  setRecording(false);
}

void cygnet_reset() {
  noticeFork();
  ScopedLock Changing(FiguresLock);
  clearAllFigures();
}

int cygnet_write(const char *Path) {
  noticeFork();
  return Path ? saveProfileAs(Path) : saveProfile(SaveReason::Now);
}

void CYGNET_ENTRY(check_slots)(const layout::ThreadSlots *Programs) {
  // The compiler takes two names for two variables, unless it is kept guessing.
  const layout::ThreadSlots *volatile AtExit = &CYGNET_ENTRY(thread_at_exit);
  if (Programs == &threadSlots() && Programs == AtExit)
    return;
  addCaveat(CaveatCode::HiddenSlots);
  say(Message() << "the program's link hid " CYGNET_ENTRY_NAME(
          thread) ", so its call paths will be wrong; build it with 'cygnet cc "
                  "--no-slots'");
}
