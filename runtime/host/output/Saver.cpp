//===- Saver.cpp - Saving while the program runs --------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/output/Saver.h"
#include "host/base/BackgroundThread.h"
#include "host/base/Settings.h"
#include "host/output/ProfileFile.h"

namespace cygnet::runtime {

static void runSaver() {
  // By default the first saves come sooner, for programs that crash early.
  uint64_t PeriodNs = settings().SaveEveryNs;
  uint64_t PauseNs = PeriodNs > Second ? PeriodNs : 16 * Millisecond;
  for (;; PauseNs *= 4) {
    PauseNs = smaller(PauseNs, PeriodNs);
    sleepUntil(monotonicNs() + PauseNs);
    saveProfile(SaveReason::Periodic);
  }
}

static BackgroundThread Saver("cygnet-saver", runSaver);

bool startSaver() { return Saver.start(); }

} // namespace cygnet::runtime
