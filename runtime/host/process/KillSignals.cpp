//===- KillSignals.cpp - A last save when the program is killed -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/process/KillSignals.h"

#include "host/base/RawThread.h"
#include "host/base/SignalAction.h"
#include "host/output/ProfileFile.h"
#include "host/sampling/CpuSampler.h"

namespace cygnet::runtime {

static constexpr int KillSignals[] = {SIGHUP, SIGINT, SIGTERM};
static constexpr SystemCall CallsForDying[] = {
    {SYS_rt_sigaction, {SIGTERM}},
    {SYS_rt_sigprocmask, {SIG_UNBLOCK}},
    {SYS_getpid},
    {SYS_gettid},
    {SYS_tgkill}};

static Shared<bool (*)()> HasProfileToSave;

/// The actions as the program set them, by signal.
static struct {
  Shared<RawHandler> OneShotHandler;
  Shared<unsigned long> Flags;
  Shared<uint64_t> Mask;
} HiddenActions[SIGTERM + 1];

static bool isKillSignal(int Signal) {
  return Signal == SIGHUP || Signal == SIGINT || Signal == SIGTERM;
}

/// Another thread saves, so that a stalled file system cannot keep the program
/// from dying.
static void saveWithDeadline() {
  static RawThread LastSaver("cygnet-helper");
  if (LastSaver.start(
          [](void *) { saveProfile(SaveReason::EndFromBackground); }, nullptr))
    LastSaver.join(monotonicNs() + 10 * Second);
  else
    saveProfile(SaveReason::End);
}

static void saveAndDie(int Signal, siginfo_t *, void *) {
  if (HasProfileToSave.load()()) {
    parkOtherThreads();
    saveWithDeadline();
  }
  RawAction Default{};
  uint64_t Blocked = signalBit(Signal);
  exchangeAction(Signal, &Default, nullptr);
  kernel(SYS_tgkill, kernel(SYS_getpid), kernel(SYS_gettid), Signal);
  kernel(SYS_rt_sigprocmask, SIG_UNBLOCK, &Blocked, nullptr, sizeof(Blocked));
  // A debugger may have taken the signal away. Shells give this status for it.
  kernel(SYS_exit_group, 128 + Signal);
}

bool canDieUnder(const SyscallFilter &Filter) {
  return Filter.allowsAll(CallsForDying);
}

/// Another thread may have installed a handler since \p Expected was read.
static void replaceHandler(int Signal, RawHandler Expected,
                           const RawAction &New) {
  RawAction Old{};
  if (exchangeAction(Signal, &New, &Old) && Old.Handler != Expected)
    exchangeAction(Signal, &Old, nullptr);
}

/// The first process of a container is not ended by a default action.
static bool wouldDieByDefault() { return kernel(SYS_getpid) != 1; }

/// The kernel has just put the default action back, which no wrapper sees.
static void runOneShotHandler(int Signal, siginfo_t *Cause, void *Frame) {
  RawHandler Handler = HiddenActions[Signal].OneShotHandler.load();
  catchIfDefault(Signal);
  Handler(Signal, Cause, Frame);
}

void catchIfDefault(int Signal) {
  RawAction Old{};
  if (!isKillSignal(Signal) || !HasProfileToSave.load() || !ownsProfileFile() ||
      !wouldDieByDefault() || !SyscallFilter::allAllow(CallsForDying) ||
      !exchangeAction(Signal, nullptr, &Old))
    return;
  auto &Hidden = HiddenActions[Signal];
  if (!Old.Handler) {
    Hidden.Flags.store(Old.Flags);
    Hidden.Mask.store(Old.Mask);
    replaceHandler(Signal, nullptr, actionFor(saveAndDie, ~uint64_t{0}));
  } else if ((Old.Flags & SA_RESETHAND) && Old.Handler != runOneShotHandler &&
             reinterpret_cast<void *>(Old.Handler) !=
                 reinterpret_cast<void *>(SIG_IGN)) {
    Hidden.OneShotHandler.store(Old.Handler);
    replaceHandler(Signal, Old.Handler,
                   {runOneShotHandler, Old.Flags, Old.ReturnCode, Old.Mask});
  }
}

void catchKillSignals() {
  for (int Signal : KillSignals)
    catchIfDefault(Signal);
}

void releaseKillSignals() {
  RawAction Old{};
  for (int Signal : KillSignals)
    if (exchangeAction(Signal, nullptr, &Old) && Old.Handler == saveAndDie)
      replaceHandler(Signal, saveAndDie, {});
}

void startCatchingKillSignals(bool (*IsProfiled)()) {
  HasProfileToSave.store(IsProfiled);
  catchKillSignals();
}

void restartKillSignalsInChild() {
  if (wouldDieByDefault())
    catchKillSignals();
  else
    releaseKillSignals();
}

void hideKillHandler(int Signal, struct sigaction &Action) {
  if (Action.sa_sigaction == saveAndDie && isKillSignal(Signal)) {
    Action.sa_flags = static_cast<int>(HiddenActions[Signal].Flags.load());
    Action.sa_mask.__val[0] = HiddenActions[Signal].Mask.load();
  }
  Action.sa_handler = hideKillHandler(Signal, Action.sa_handler);
}

sighandler_t hideKillHandler(int Signal, sighandler_t Handler) {
  auto *Address = reinterpret_cast<void *>(Handler);
  if (Address == reinterpret_cast<void *>(runOneShotHandler) &&
      isKillSignal(Signal))
    Address =
        reinterpret_cast<void *>(HiddenActions[Signal].OneShotHandler.load());
  return Address == reinterpret_cast<void *>(saveAndDie)
             ? SIG_DFL
             : reinterpret_cast<sighandler_t>(Address);
}

} // namespace cygnet::runtime
