//===- Sampler.cpp - Time, sampled from outside ---------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/Sampler.h"
#include "host/Messages.h"
#include "host/Output.h"
#include "host/Recording.h"
#include "host/Threads.h"
#include <linux/close_range.h>
#include <sched.h>
#include <sys/prctl.h>

// The name that sanitizers do not intercept.
extern "C" int __clone(int (*Run)(void *), void *Stack, int Flags,
                       void *Argument, ...);

namespace cygnet::runtime {

static void charge(Thread &Sampled, uint64_t Elapsed) {
  layout::Edge *Row = readShared(Sampled.Slots->Current);
  Node *Running = isIdle(Row) ? nullptr : ownerOf(Row);
  const uint64_t *Epoch = readShared(Sampled.RegionEpoch);
  if (Epoch && readShared(*Epoch) != readShared(Sampled.JoinedEpoch))
    Running = readShared(Sampled.Idle);
  if (Running) {
    Running->SelfNs += Elapsed;
    Running->Samples += Running->Samples != UINT32_MAX;
  }
  for (unsigned I = readShared(Sampled.HeldCount); I--;)
    if (readShared(Sampled.Held[I].Address))
      readShared(Sampled.Held[I].TakenAt)->Counts.HeldNs += Elapsed;
}

static void sampleThreads(long Process, uint64_t Elapsed) {
  using Phase = Thread::Phase;
  for (Thread *Each = firstThread(); Each; Each = Each->Next) {
    if (!exchangeIf(Each->State, Phase::Running, Phase::BeingSampled))
      continue;
    // One whose first probe ran after its destructors ends without notice.
    bool IsAlive = isAlive(*Each, Process);
    if (IsAlive)
      charge(*Each, Elapsed);
    publish(Each->State, IsAlive ? Phase::Running : Phase::Ending);
  }
}

/// The program may close any descriptor, or count on getting the lowest one;
/// and a copy of a pipe would keep its reader waiting.
static void leaveProgramsFiles() {
  if (kernel(SYS_close_range, 0, ~0U, CLOSE_RANGE_UNSHARE) == 0 ||
      kernel(SYS_unshare, CLONE_FILES) != 0)
    return;
  constexpr int LikelyFiles = 4096;
  for (int File = 0; File < LikelyFiles; ++File)
    kernel(SYS_close, File);
}

static int runSampler(void *) {
  leaveProgramsFiles();
  kernel(SYS_prctl, PR_SET_NAME, "cygnet-sampler");
  long Process = kernel(SYS_getpid);
  uint64_t Last = monotonicNs(), Random = Last | 1;
  // Early saves come sooner, for programs that crash early.
  uint64_t SaveAfter = 16 * Millisecond, LastSave = Last;
  for (uint64_t Busy = 0;;) {
    // Jitter keeps the samples out of step with the program. With thousands of
    // threads, they thin out so as to take a tenth of a core at most.
    Random = Random * 6364136223846793005ULL + 1442695040888963407ULL;
    uint64_t Pause = SamplePeriod / 2 + (Random >> 32) % SamplePeriod;
    uint64_t Rest = 10 * Busy < Second / 10 ? 10 * Busy : Second / 10;
    sleepNs(Pause > Rest ? Pause : Rest);
    uint64_t Now = monotonicNs();
    if (isRecording())
      sampleThreads(Process, Now - Last);
    Last = Now;
    Busy = monotonicNs() - Now;
    if (Now - LastSave < SaveAfter)
      continue;
    Critical Saving(Output);
    saveProfile(Occasion::Periodic);
    LastSave = Now;
    SaveAfter = 4 * SaveAfter < Second ? 4 * SaveAfter : Second;
  }
  return 0;
}

void startSampler() {
  // libc reaches `errno` and its stack guard through the thread pointer, so the
  // thread gets zeroed memory at the same distances around its own.
  constexpr size_t StackBytes = size_t{4} << 20, Margin = size_t{64} << 10;
  auto Distance = reinterpret_cast<intptr_t>(&errno) -
                  reinterpret_cast<intptr_t>(__builtin_thread_pointer());
  size_t Reach = ((Distance < 0 ? -Distance : Distance) + 2 * Margin) & -Margin;
  static char *Memory;
  if (!Memory)
    Memory = static_cast<char *>(mapMemory(StackBytes + 2 * Reach));

  int Result = -1, Saved = errno;
  if (Memory) {
    auto *ThreadPointer =
        reinterpret_cast<void **>(Memory + StackBytes + Reach);
    // On x86-64, the thread's control block points to itself twice.
    ThreadPointer[0] = ThreadPointer[2] = ThreadPointer;
    // The thread inherits the mask, and so never takes the program's signals.
    SignalBlock Blocked;
    Result = __clone(runSampler, Memory + StackBytes,
                     CLONE_VM | CLONE_FS | CLONE_FILES | CLONE_SIGHAND |
                         CLONE_THREAD | CLONE_SYSVSEM | CLONE_SETTLS,
                     nullptr, nullptr, ThreadPointer, nullptr);
  }
  errno = Saved;
  if (Result >= 0)
    return;
  setGap(Gap::NoSampler);
  say(Message() << "cannot start a thread, so the profile will have no times");
}

} // namespace cygnet::runtime
