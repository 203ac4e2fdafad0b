//===- Tsc.cpp - The processor's clock, and its rate ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/os/Tsc.h"
#include "host/base/System.h"
#include <sys/prctl.h>

namespace cygnet::runtime {

namespace {
struct BothClocks {
  uint64_t Cycles, Ns;
};
} // namespace

static BothClocks AtStart;
static Shared<double> LastNsPerCycle;

/// The thread may be preempted between reading the TSC and the kernel's clock,
/// so this keeps the quickest of three tries.
static BothClocks readBothClocks() {
  BothClocks Closest{};
  uint64_t LeastGap = ~uint64_t{0};
  for (int Try = 0; Try < 3; ++Try) {
    uint64_t Before = readTsc(), Ns = monotonicNs(), Gap = readTsc() - Before;
    if (Gap < LeastGap)
      Closest = {Before + Gap / 2, Ns};
    LeastGap = smaller(Gap, LeastGap);
  }
  return Closest;
}

void startTsc() {
  int Mode = PR_TSC_ENABLE;
  kernel(SYS_prctl, PR_GET_TSC, &Mode);
  if (Mode != PR_TSC_ENABLE)
    return;
  AtStart = readBothClocks();
  MayReadTsc.store(true);
}

void stopTsc() {
  nsPerCycle();
  MayReadTsc.store(false);
}

double nsPerCycle() {
  // Under a seccomp filter, the kernel's clock may return 0.
  BothClocks Now = MayReadTsc.load() ? readBothClocks() : BothClocks{};
  if (AtStart.Ns && Now.Ns > AtStart.Ns && Now.Cycles > AtStart.Cycles)
    LastNsPerCycle.store(double(Now.Ns - AtStart.Ns) /
                         double(Now.Cycles - AtStart.Cycles));
  return LastNsPerCycle.load();
}

} // namespace cygnet::runtime
