// This takes the place of the runtime's header. ThreadSanitizer must know of
// all threads, signal handlers and mappings, so those go through libc here.
#ifndef CYGNET_TEST_TSAN_ARCH_H
#define CYGNET_TEST_TSAN_ARCH_H

#define rawSyscall directSyscall
#include_next "host/arch/Arch.h"
#undef rawSyscall

#include "host/base/NewerLinux.h"
#include <errno.h>
#include <linux/futex.h>
#include <pthread.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace cygnet::runtime {

inline long changeMask(int How, const uint64_t *New, uint64_t *Old) {
  sigset_t NewSet{{New ? *New : 0}}, OldSet{};
  pthread_sigmask(How, New ? &NewSet : nullptr, &OldSet);
  if (Old)
    *Old = OldSet.__val[0];
  return 0;
}

/// The kernel's action is a handler, flags, a return address and a mask.
inline long changeAction(int Signal, const uint64_t *New, uint64_t *Old) {
  struct sigaction NewAction{}, OldAction{};
  if (New) {
    NewAction.sa_handler = reinterpret_cast<sighandler_t>(New[0]);
    NewAction.sa_flags = SA_SIGINFO | SA_RESTART;
    NewAction.sa_mask.__val[0] = New[3];
  }
  sigaction(Signal, New ? &NewAction : nullptr, &OldAction);
  if (Old) {
    Old[0] = reinterpret_cast<uint64_t>(OldAction.sa_handler);
    Old[3] = OldAction.sa_mask.__val[0];
  }
  return 0;
}

inline long rawSyscall(long Number, long A = 0, long B = 0, long C = 0,
                       long D = 0, long E = 0, long F = 0) {
  struct KeptErrno {
    int Saved = errno;
    ~KeptErrno() { errno = Saved; }
  } Kept;
  switch (Number) {
  case SYS_rt_sigprocmask:
    return changeMask(A, (uint64_t *)B, (uint64_t *)C);
  case SYS_rt_sigaction:
    return changeAction(A, (uint64_t *)B, (uint64_t *)C);
  case SYS_mmap:
    return (long)mmap((void *)A, B, C, D, E, F);
  case SYS_munmap:
    return munmap((void *)A, B);
  case newer::CloseRange:
    // Every thread must be able to print a report.
    return 0;
  case SYS_process_vm_readv:
    // The observer then uses an atomic load, whose ordering the sanitizer sees.
    return -ENOSYS;
  default:
    return directSyscall(Number, A, B, C, D, E, F);
  }
}

} // namespace cygnet::runtime

/// The sanitizer allows no thread in the child of a process with threads.
extern "C" __attribute__((visibility("hidden"))) int
__clone(int (*Run)(void *), void *, int, void *Argument, ...) {
  static const pid_t FirstProcess = getpid();
  if (getpid() != FirstProcess)
    return -1;
  __builtin_va_list Rest;
  __builtin_va_start(Rest, Argument);
  struct Start {
    int (*Run)(void *);
    void *Argument;
    int *RunningTid;
    int Tid;
  } Work{Run, Argument, __builtin_va_arg(Rest, int *), 0};
  __builtin_va_end(Rest);
  pthread_t Made;
  pthread_create(
      &Made, nullptr,
      [](void *Opaque) -> void * {
        Start Own{static_cast<Start *>(Opaque)->Run,
                  static_cast<Start *>(Opaque)->Argument,
                  static_cast<Start *>(Opaque)->RunningTid};
        __atomic_store_n(Own.RunningTid, syscall(SYS_gettid), __ATOMIC_RELEASE);
        __atomic_store_n(&static_cast<Start *>(Opaque)->Tid,
                         syscall(SYS_gettid), __ATOMIC_RELEASE);
        Own.Run(Own.Argument);
        __atomic_store_n(Own.RunningTid, 0, __ATOMIC_RELEASE);
        cygnet::runtime::directSyscall(SYS_futex, (long)Own.RunningTid,
                                       FUTEX_WAKE, 1);
        return nullptr;
      },
      &Work);
  pthread_detach(Made);
  while (!__atomic_load_n(&Work.Tid, __ATOMIC_ACQUIRE))
    sched_yield();
  return Work.Tid;
}

#endif // CYGNET_TEST_TSAN_ARCH_H
