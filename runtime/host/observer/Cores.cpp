//===- Cores.cpp - Keeping the observer off the program's cores -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/observer/Cores.h"
#include "host/base/System.h"
#include <sched.h>
#include <sys/prctl.h>

namespace cygnet::runtime {

static struct {
  /// The core on which this look has met a thread, or -1.
  long SharedCore = -1;
  /// The number of looks in a row that have met a thread.
  unsigned SharedLooks = 0;
  bool HasOthers = true;
  /// The part of the recent looks that have met a thread.
  double Crowding = 0;
} ObserversCores;

/// From Linux 6.12 on, a thread with a short time slice gets a busy core at
/// once when it wakes, so that it looks when it meant to.
static void askForShortSlice() {
  struct {
    uint32_t Size, Policy;
    uint64_t Flags;
    int32_t Nice;
    uint32_t Priority;
    uint64_t SliceNs, DeadlineNs, PeriodNs;
  } Scheduling{};
  if (kernel(SYS_sched_getattr, 0, &Scheduling, sizeof(Scheduling), 0) != 0 ||
      Scheduling.Policy != SCHED_OTHER)
    return;
  Scheduling.SliceNs = 100 * Microsecond;
  kernel(SYS_sched_setattr, 0, &Scheduling, 0);
}

void prepareToLook() {
  ObserversCores = {};
  askForShortSlice();
  // With timer slack, the kernel would wake the observer together with a
  // sleeping thread, which would bias the looks.
  kernel(SYS_prctl, PR_SET_TIMERSLACK, 1);
}

bool hasOtherCores() { return ObserversCores.HasOthers; }

bool hasOwnCore() { return ObserversCores.Crowding < 0.2; }

/// Returns -1 if the kernel does not tell.
static long callersCore() {
  unsigned Core = 0;
  return kernel(SYS_getcpu, &Core, nullptr, nullptr) == 0 ? long{Core} : -1;
}

bool noteThreadOn(long Core) {
  if (long Own = callersCore(); Own >= 0 && Own != Core)
    return false;
  ObserversCores.SharedCore = Core;
  return true;
}

/// The observer may use the process's cores and those of `init`. That leaves
/// out the cores that the administrator has isolated for other work.
static bool moveAwayFrom(long Core, long Tid = 0) {
  constexpr long WordBits = 64, Words = 8192 / WordBits;
  uint64_t Allowed[Words] = {}, OfInit[Words] = {};
  kernel(SYS_sched_getaffinity, kernel(SYS_getpid), sizeof(Allowed), Allowed);
  kernel(SYS_sched_getaffinity, 1, sizeof(OfInit), OfInit);
  for (long Word = 0; Word < Words; ++Word)
    Allowed[Word] |= OfInit[Word];
  Allowed[Core / WordBits % Words] &= ~(uint64_t{1} << Core % WordBits);
  return kernel(SYS_sched_setaffinity, Tid, sizeof(Allowed), Allowed) == 0;
}

void startOnOtherCore(long Observer) {
  if (long Own = callersCore(); Own >= 0 && Observer)
    moveAwayFrom(Own, Observer);
}

void leaveSharedCore() {
  // Where the program has a thread on every core, the observer takes the cores
  // in turn. A move costs as much as a look, so it stays for several looks.
  constexpr unsigned LooksPerCore = 8;
  auto &[SharedCore, SharedLooks, HasOthers, Crowding] = ObserversCores;
  Crowding += ((SharedCore >= 0) - Crowding) / 16;
  if (SharedCore < 0)
    SharedLooks = 0;
  else if (SharedLooks++ % LooksPerCore == 0)
    HasOthers = moveAwayFrom(SharedCore);
  SharedCore = -1;
}

} // namespace cygnet::runtime
