//===- LibcReplacements.cpp - Functions that take the place of libc's -----===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// These hide the sampling signal from the program. Each is weak, so that a
// program's own definition wins.
//===----------------------------------------------------------------------===//

// With this, libc's header would define `ppoll` inline.
#undef _FORTIFY_SOURCE

#include "host/sampling/CpuSampler.h"
#include "host/sampling/MaskedWait.h"
#include <poll.h>
#include <sys/epoll.h>
#include <sys/select.h>

using namespace cygnet::runtime;

#define CYGNET_REPLACEMENT                                                     \
  extern "C" __attribute__((weak, visibility("default")))

static int asLibcResult(long Result) {
  if (Result >= 0)
    return static_cast<int>(Result);
  errno = static_cast<int>(-Result);
  return -1;
}

CYGNET_REPLACEMENT int sigaltstack(const stack_t *New, stack_t *Old) noexcept {
  return asLibcResult(changeSignalStack(New, Old));
}

// Other processors take no sample by a signal.
#if defined(__x86_64__) || defined(__aarch64__)

/// The kernel would overwrite the caller's timeout with the time that is left.
static timespec *copyTimeout(const timespec *Timeout, timespec &Copy) {
  return Timeout ? &(Copy = *Timeout) : nullptr;
}

CYGNET_REPLACEMENT int sigsuspend(const sigset_t *Mask) {
  return asLibcResult(
      waitWithMask(Mask, SYS_rt_sigsuspend, Mask, KernelMaskBytes));
}

CYGNET_REPLACEMENT int ppoll(pollfd *Files, nfds_t Count,
                             const timespec *Timeout, const sigset_t *Mask) {
  timespec Copy;
  return asLibcResult(waitWithMask(Mask, SYS_ppoll, Files, Count,
                                   copyTimeout(Timeout, Copy), Mask,
                                   KernelMaskBytes));
}

extern "C" [[noreturn]] void __chk_fail();

/// A program that was built with _FORTIFY_SOURCE calls this for `ppoll`.
CYGNET_REPLACEMENT int __ppoll_chk(pollfd *Files, nfds_t Count,
                                   const timespec *Timeout,
                                   const sigset_t *Mask, size_t FilesBytes) {
  if (FilesBytes / sizeof(pollfd) < Count)
    __chk_fail();
  timespec Copy;
  return asLibcResult(waitWithMask(Mask, SYS_ppoll, Files, Count,
                                   copyTimeout(Timeout, Copy), Mask,
                                   KernelMaskBytes));
}

CYGNET_REPLACEMENT int pselect(int Count, fd_set *Readable, fd_set *Writable,
                               fd_set *Exceptional, const timespec *Timeout,
                               const sigset_t *Mask) {
  timespec Copy;
  struct {
    const sigset_t *Mask;
    size_t Bytes;
  } SizedMask{Mask, KernelMaskBytes};
  return asLibcResult(waitWithMask(Mask, SYS_pselect6, Count, Readable,
                                   Writable, Exceptional,
                                   copyTimeout(Timeout, Copy), &SizedMask));
}

CYGNET_REPLACEMENT int epoll_pwait(int Poller, epoll_event *Events, int Count,
                                   int TimeoutMs, const sigset_t *Mask) {
  return asLibcResult(waitWithMask(Mask, SYS_epoll_pwait, Poller, Events, Count,
                                   TimeoutMs, Mask, KernelMaskBytes));
}

#if __GLIBC_PREREQ(2, 35) && defined(SYS_epoll_pwait2)
CYGNET_REPLACEMENT int epoll_pwait2(int Poller, epoll_event *Events, int Count,
                                    const timespec *Timeout,
                                    const sigset_t *Mask) {
  return asLibcResult(waitWithMask(Mask, SYS_epoll_pwait2, Poller, Events,
                                   Count, Timeout, Mask, KernelMaskBytes));
}
#endif
#endif
