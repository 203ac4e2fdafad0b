//===- Guard.c - What stands between code and its hooks -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Under `guard` the pass links this into each file, so it needs no link flag.
// It uses nothing that differs between 64-bit Linux targets.
//===----------------------------------------------------------------------===//

#include <errno.h>
#include <pthread.h>
#include <stddef.h>
#include <sys/mman.h>

void __cyg_profile_func_enter(void *Function, void *CallSite);
void __cyg_profile_func_exit(void *Function, void *CallSite);

// Open frames are not kept in their own stack frames: after longjmp, the first
// exit hook would overwrite the rest.
struct Frame {
  void *Function;
  void *CallSite;
};

enum { NearFrames = 16, FirstMapBytes = 1 << 16, NotReported = -1 };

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

// Not initial-exec, which could make dlopen fail. The names carry the version
// of the layout, since all libraries of a process share one copy.
_Thread_local struct Guard __cygnet_guard_layout1;
// No destructor would be safe from dlclose, so a thread gives its mapping back
// whenever its last frame closes.
struct FarFrames *__cygnet_guard_spare_layout1;

struct Saved {
  int Errno;
  int CancelState;
};

// A hook that prints is a cancellation point, but must not unwind.
static struct Saved beginHooks(struct Guard *Self) {
  Self->InHook = 1;
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
  struct Saved Before = {errno, 0};
  pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &Before.CancelState);
  return Before;
}

static void endHooks(struct Guard *Self, struct Saved Before, long InHook) {
  pthread_setcancelstate(Before.CancelState, NULL);
  errno = Before.Errno;
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
  Self->InHook = InHook;
}

static struct FarFrames *exchangeSpare(struct FarFrames *Spare) {
  return __atomic_exchange_n(&__cygnet_guard_spare_layout1, Spare,
                             __ATOMIC_ACQ_REL);
}

static struct Frame *frameAt(struct Guard *Self, long Depth) {
  return Depth < NearFrames ? &Self->Near[Depth]
                            : &Self->Far->Frames[Depth - NearFrames];
}

static int makeRoom(struct Guard *Self) {
  if (Self->Depth < NearFrames)
    return 1;
  if (!Self->Far)
    Self->Far = exchangeSpare(NULL);
  struct FarFrames *Old = Self->Far;
  if (Old &&
      (char *)(frameAt(Self, Self->Depth) + 1) <= (char *)Old + Old->Bytes)
    return 1;
  size_t Bytes = Old ? 2 * Old->Bytes : FirstMapBytes;
  struct FarFrames *New = Old ? mremap(Old, Old->Bytes, Bytes, MREMAP_MAYMOVE)
                              : mmap(NULL, Bytes, PROT_READ | PROT_WRITE,
                                     MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (New == MAP_FAILED)
    return 0;
  New->Bytes = Bytes;
  Self->Far = New;
  return 1;
}

static void closeFrames(struct Guard *Self, long Depth, long InHook) {
  struct Saved Before = beginHooks(Self);
  while (Self->Depth > Depth) {
    struct Frame Open = *frameAt(Self, --Self->Depth);
    __cyg_profile_func_exit(Open.Function, Open.CallSite);
  }
  if (Self->Depth == 0 && Self->Far) {
    struct FarFrames *Surplus = exchangeSpare(Self->Far);
    Self->Far = NULL;
    if (Surplus)
      munmap(Surplus, Surplus->Bytes);
  }
  endHooks(Self, Before, InHook);
}

// Gives the argument for __cygnet_guard_exit.
__attribute__((noinline)) long __cygnet_guard_enter(void *Function,
                                                    void *CallSite) {
  struct Guard *Self = &__cygnet_guard_layout1;
  if (Self->InHook)
    return NotReported;
  struct Saved Before = beginHooks(Self);
  long Depth = NotReported;
  if (makeRoom(Self)) {
    Depth = Self->Depth;
    *frameAt(Self, Depth) = (struct Frame){Function, CallSite};
    ++Self->Depth;
    __cyg_profile_func_enter(Function, CallSite);
  }
  endHooks(Self, Before, 0);
  return Depth;
}

// Also closes deeper frames, which a longjmp in other code may have skipped.
__attribute__((noinline)) void __cygnet_guard_exit(long Depth) {
  if (Depth != NotReported)
    closeFrames(&__cygnet_guard_layout1, Depth, 0);
}

// Called before setjmp. Gives the argument for __cygnet_guard_rewind.
__attribute__((noinline)) long __cygnet_guard_mark(void) {
  return __cygnet_guard_layout1.Depth * 2 + __cygnet_guard_layout1.InHook;
}

// Called whenever setjmp returns, which a signal can make it do out of a hook.
__attribute__((noinline)) void __cygnet_guard_rewind(long Mark) {
  closeFrames(&__cygnet_guard_layout1, Mark / 2, Mark % 2);
}
