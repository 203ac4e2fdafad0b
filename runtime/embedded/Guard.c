//===- Guard.c - What stands between code and its hooks -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Under `guard` the pass links this into each file, so it needs no link flag.
// It uses nothing that differs between 64-bit Linux targets.
//
// Each thread has a stack of the frames whose enter hook was called. Suppose
// that `main` calls `setjmp` and then `parse`, which calls `fail`, which calls
// `longjmp`:
//
//   Call           Stack afterwards    Hooks called
//   enter(main)    main                enter(main)
//   mark() = M     main
//   enter(parse)   main parse          enter(parse)
//   enter(fail)    main parse fail     enter(fail)
//   rewind(M)      main                exit(fail), exit(parse)
//===----------------------------------------------------------------------===//

#include "cygnet/Embedded.h"
#include <errno.h>
#include <pthread.h>
#include <stddef.h>
#include <sys/mman.h>

void __cyg_profile_func_enter(void *Function, void *CallSite);
void __cyg_profile_func_exit(void *Function, void *CallSite);

// A Frame cannot live on the machine's stack. After a longjmp, the first exit
// hook would overwrite the Frames that are still to be closed.
struct Frame {
  void *Function;
  void *CallSite;
};

enum { NearFrames = 16, FirstMapBytes = 1 << 16, NotReported = -1 };

// The frames beyond the first NearFrames lie in a mapping that grows.
struct FarFrames {
  size_t Bytes;
  struct Frame Frames[];
};

struct Guard {
  volatile long InHook;
  long Depth;
  struct FarFrames *Far;
  struct Frame Near[NearFrames];
};

// This is not initial-exec TLS, which could make dlopen fail.
_Thread_local struct Guard CYGNET_GUARD_STATE;

// A thread's destructor could run after dlclose has unmapped its code. So a
// thread releases its mapping whenever its last frame closes, and one mapping
// is kept here for the next thread that needs it.
struct FarFrames *CYGNET_GUARD(spare);

struct Saved {
  int Errno;
  int CancelState;
};

// Cancellation is switched off, because a hook that prints is a cancellation
// point, and hooks must not unwind.
static struct Saved beginHooks(struct Guard *State) {
  State->InHook = 1;
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
  struct Saved Before = {errno, 0};
  pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &Before.CancelState);
  return Before;
}

static void endHooks(struct Guard *State, struct Saved Before, long InHook) {
  pthread_setcancelstate(Before.CancelState, NULL);
  errno = Before.Errno;
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
  State->InHook = InHook;
}

static struct FarFrames *exchangeSpare(struct FarFrames *Spare) {
  return __atomic_exchange_n(&CYGNET_GUARD(spare), Spare, __ATOMIC_ACQ_REL);
}

static struct Frame *frameAt(struct Guard *State, long Depth) {
  return Depth < NearFrames ? &State->Near[Depth]
                            : &State->Far->Frames[Depth - NearFrames];
}

static int makeRoom(struct Guard *State) {
  if (State->Depth < NearFrames)
    return 1;
  if (!State->Far)
    State->Far = exchangeSpare(NULL);
  struct FarFrames *Mapping = State->Far;
  if (Mapping && (char *)(frameAt(State, State->Depth) + 1) <=
                     (char *)Mapping + Mapping->Bytes)
    return 1;
  size_t Bytes = Mapping ? 2 * Mapping->Bytes : FirstMapBytes;
  struct FarFrames *Grown =
      Mapping ? mremap(Mapping, Mapping->Bytes, Bytes, MREMAP_MAYMOVE)
              : mmap(NULL, Bytes, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (Grown == MAP_FAILED)
    return 0;
  Grown->Bytes = Bytes;
  State->Far = Grown;
  return 1;
}

static void closeFrames(struct Guard *State, long Depth, long InHook) {
  struct Saved Before = beginHooks(State);
  while (State->Depth > Depth) {
    struct Frame Open = *frameAt(State, --State->Depth);
    __cyg_profile_func_exit(Open.Function, Open.CallSite);
  }
  if (State->Depth == 0 && State->Far) {
    struct FarFrames *Surplus = exchangeSpare(State->Far);
    State->Far = NULL;
    if (Surplus)
      munmap(Surplus, Surplus->Bytes);
  }
  endHooks(State, Before, InHook);
}

__attribute__((noinline)) long CYGNET_GUARD(enter)(void *Function,
                                                   void *CallSite) {
  struct Guard *State = &CYGNET_GUARD_STATE;
  if (State->InHook)
    return NotReported;
  struct Saved Before = beginHooks(State);
  long Depth = NotReported;
  if (makeRoom(State)) {
    Depth = State->Depth;
    *frameAt(State, Depth) = (struct Frame){Function, CallSite};
    ++State->Depth;
    __cyg_profile_func_enter(Function, CallSite);
  }
  endHooks(State, Before, 0);
  return Depth;
}

__attribute__((noinline)) void CYGNET_GUARD(exit)(long Depth) {
  if (Depth != NotReported)
    closeFrames(&CYGNET_GUARD_STATE, Depth, 0);
}

// A mark holds the depth and, in its lowest bit, whether a hook was running. A
// signal handler can jump out of a hook, so the rewind must restore both.
enum { MarksPerDepth = 2 };

__attribute__((noinline)) long CYGNET_GUARD(mark)(void) {
  return CYGNET_GUARD_STATE.Depth * MarksPerDepth + CYGNET_GUARD_STATE.InHook;
}

__attribute__((noinline)) void CYGNET_GUARD(rewind)(long Mark) {
  closeFrames(&CYGNET_GUARD_STATE, /*Depth=*/Mark / MarksPerDepth,
              /*InHook=*/Mark % MarksPerDepth);
}
