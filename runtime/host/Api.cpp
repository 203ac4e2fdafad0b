//===- Api.cpp - The C API ------------------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#define CYGNET_LINKED
#include "cygnet/EntryPoints.h"
#include "cygnet/cygnet.h"
#include "host/base/Caveats.h"
#include "host/libc/Linkage.h"
#include "host/os/Settings.h"
#include "host/output/ProfileFile.h"
#include "host/process/Process.h"
#include "host/threads/Recording.h"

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
  if (settings().IsSetUserId)
    return EPERM;
  return Path ? saveProfileAs(Path) : saveProfile(SaveReason::Now);
}

void CYGNET_ENTRY(use_slots)(const layout::ThreadSlots *Programs) {
  if (!adoptSlots(*Programs))
    addCaveat(CaveatCode::HiddenSlots);
}
