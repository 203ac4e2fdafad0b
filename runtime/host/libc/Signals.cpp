//===- Signals.cpp - Interceptors that hide the sampling signal -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/libc/Wrapped.h"
#include "host/sampling/CpuSampler.h"
#include "host/sampling/InterruptedWait.h"
#include "host/sampling/SampleSignal.h"

namespace cygnet::runtime {

int interceptor::sigaction(int Signal, const SignalAction *New,
                           SignalAction *Old) {
  int Result = real::sigaction(Signal, New, Old);
  if (Result == 0 && New && (New->sa_flags & SA_ONSTACK) &&
      New->sa_handler != SIG_DFL && New->sa_handler != SIG_IGN)
    giveUpSignalStacks();
  if (Result == 0 && Signal == SIGIO && Old)
    hideOverflowHandler(*Old);
  return Result;
}

sighandler_t interceptor::signal(int Signal, sighandler_t New) {
  SignalAction Old{};
  Old.sa_handler = real::signal(Signal, New);
  hideOverflowHandler(Old);
  return Old.sa_handler;
}

int interceptor::sigaltstack(const stack_t *New, stack_t *Old) {
  return changeSignalStack(real::sigaltstack, New, Old);
}

/// Makes \p Call, which waits with \p Mask, and repeats it whenever it fails
/// with EINTR only because of a tick.
template <typename Function>
static auto waitPastTicks(const sigset_t *Mask, Function Call) {
  for (InterruptibleWait Wait;;)
    if (auto Result = Call(Wait);
        Result != -1 || errno != EINTR || !Wait.mustRepeat(Mask))
      return Result;
}

int interceptor::poll(pollfd *Files, nfds_t Count, int Ms) {
  return waitPastTicks(nullptr, [&](auto &Wait) {
    return real::poll(Files, Count, Wait.leftMs(Ms));
  });
}

int interceptor::__poll_chk(pollfd *Files, nfds_t Count, int Ms, size_t Bytes) {
  return waitPastTicks(nullptr, [&](auto &Wait) {
    return real::__poll_chk(Files, Count, Wait.leftMs(Ms), Bytes);
  });
}

int interceptor::ppoll(pollfd *Files, nfds_t Count, const timespec *Timeout,
                       const sigset_t *Mask) {
  return waitPastTicks(Mask, [&](auto &Wait) {
    return real::ppoll(Files, Count, Wait.left(Timeout), Mask);
  });
}

int interceptor::__ppoll_chk(pollfd *Files, nfds_t Count,
                             const timespec *Timeout, const sigset_t *Mask,
                             size_t Bytes) {
  return waitPastTicks(Mask, [&](auto &Wait) {
    return real::__ppoll_chk(Files, Count, Wait.left(Timeout), Mask, Bytes);
  });
}

int interceptor::select(int Count, fd_set *In, fd_set *Out, fd_set *Urgent,
                        timeval *Left) {
  return waitPastTicks(nullptr, [&](auto &) {
    return real::select(Count, In, Out, Urgent, Left);
  });
}

int interceptor::pselect(int Count, fd_set *In, fd_set *Out, fd_set *Urgent,
                         const timespec *Timeout, const sigset_t *Mask) {
  return waitPastTicks(Mask, [&](auto &Wait) {
    return real::pselect(Count, In, Out, Urgent, Wait.left(Timeout), Mask);
  });
}

int interceptor::epoll_pwait(int Poller, epoll_event *Events, int Count, int Ms,
                             const sigset_t *Mask) {
  return waitPastTicks(Mask, [&](auto &Wait) {
    return real::epoll_pwait(Poller, Events, Count, Wait.leftMs(Ms), Mask);
  });
}

int interceptor::epoll_pwait2(int Poller, epoll_event *Events, int Count,
                              const timespec *Timeout, const sigset_t *Mask) {
  return waitPastTicks(Mask, [&](auto &Wait) {
    return real::epoll_pwait2(Poller, Events, Count, Wait.left(Timeout), Mask);
  });
}

int interceptor::sigsuspend(const sigset_t *Mask) {
  return waitPastTicks(Mask, [&](auto &) { return real::sigsuspend(Mask); });
}

int interceptor::pause() {
  return waitPastTicks(nullptr, [](auto &) { return real::pause(); });
}

int interceptor::sem_timedwait(sem_t *Semaphore, const timespec *End) {
  return waitPastTicks(
      nullptr, [&](auto &) { return real::sem_timedwait(Semaphore, End); });
}

int interceptor::nanosleep(const timespec *Timeout, timespec *Left) {
  return waitPastTicks(nullptr, [&](auto &Wait) {
    return real::nanosleep(Timeout == Left ? Left : Wait.left(Timeout), Left);
  });
}

int interceptor::clock_nanosleep(clockid_t Clock, int Flags,
                                 const timespec *Timeout, timespec *Left) {
  bool IsUpToDate = (Flags & TIMER_ABSTIME) || Timeout == Left;
  for (InterruptibleWait Wait;;)
    if (int Error = real::clock_nanosleep(
            Clock, Flags, IsUpToDate ? Timeout : Wait.left(Timeout), Left);
        Error != EINTR || !Wait.mustRepeat())
      return Error;
}

int interceptor::usleep(unsigned Us) {
  timespec Timeout = toTimespec(Us * Microsecond);
  return interceptor::nanosleep(&Timeout, nullptr);
}

unsigned interceptor::sleep(unsigned Seconds) {
  timespec Left{Seconds, 0};
  return interceptor::nanosleep(&Left, &Left) ? Left.tv_sec : 0;
}

} // namespace cygnet::runtime
