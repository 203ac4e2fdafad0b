//===- Signals.cpp - Interceptors that hide the sampling signal -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/libc/Wrapped.h"
#include "host/sampling/CpuSampler.h"
#include "host/sampling/InterruptedWait.h"
#include "host/sampling/SampleSignal.h"

namespace cygnet::runtime {

int wrapper::sigaction(int Signal, const SignalAction *New, SignalAction *Old) {
  int Result = real::sigaction(Signal, New, Old);
  if (Result == 0 && New && (New->sa_flags & SA_ONSTACK) &&
      New->sa_handler != SIG_DFL && New->sa_handler != SIG_IGN)
    giveUpSignalStacks();
  if (Result == 0 && Signal == SIGIO && Old)
    hideOverflowHandler(*Old);
  return Result;
}

sighandler_t wrapper::signal(int Signal, sighandler_t New) {
  SignalAction Old{};
  Old.sa_handler = real::signal(Signal, New);
  hideOverflowHandler(Old);
  return Old.sa_handler;
}

int wrapper::sigaltstack(const stack_t *New, stack_t *Old) {
  return changeSignalStack(real::sigaltstack, New, Old);
}

/// Makes \p Call, which waits with \p Mask, until it does not fail by a tick.
template <typename Function>
static auto waitPastTicks(const sigset_t *Mask, Function Call) {
  for (InterruptibleWait Wait;;)
    if (auto Result = Call(Wait);
        Result != -1 || errno != EINTR || !Wait.mustRepeat(Mask))
      return Result;
}

int wrapper::poll(pollfd *Files, nfds_t Count, int Ms) {
  return waitPastTicks(nullptr, [&](auto &Wait) {
    return real::poll(Files, Count, Wait.leftMs(Ms));
  });
}

int wrapper::__poll_chk(pollfd *Files, nfds_t Count, int Ms, size_t Bytes) {
  return waitPastTicks(nullptr, [&](auto &Wait) {
    return real::__poll_chk(Files, Count, Wait.leftMs(Ms), Bytes);
  });
}

int wrapper::ppoll(pollfd *Files, nfds_t Count, const timespec *Timeout,
                   const sigset_t *Mask) {
  return waitPastTicks(Mask, [&](auto &Wait) {
    return real::ppoll(Files, Count, Wait.left(Timeout), Mask);
  });
}

int wrapper::__ppoll_chk(pollfd *Files, nfds_t Count, const timespec *Timeout,
                         const sigset_t *Mask, size_t Bytes) {
  return waitPastTicks(Mask, [&](auto &Wait) {
    return real::__ppoll_chk(Files, Count, Wait.left(Timeout), Mask, Bytes);
  });
}

int wrapper::select(int Count, fd_set *In, fd_set *Out, fd_set *Urgent,
                    timeval *Left) {
  return waitPastTicks(nullptr, [&](auto &) {
    return real::select(Count, In, Out, Urgent, Left);
  });
}

int wrapper::pselect(int Count, fd_set *In, fd_set *Out, fd_set *Urgent,
                     const timespec *Timeout, const sigset_t *Mask) {
  return waitPastTicks(Mask, [&](auto &Wait) {
    return real::pselect(Count, In, Out, Urgent, Wait.left(Timeout), Mask);
  });
}

int wrapper::epoll_pwait(int Poller, epoll_event *Events, int Count, int Ms,
                         const sigset_t *Mask) {
  return waitPastTicks(Mask, [&](auto &Wait) {
    return real::epoll_pwait(Poller, Events, Count, Wait.leftMs(Ms), Mask);
  });
}

int wrapper::epoll_pwait2(int Poller, epoll_event *Events, int Count,
                          const timespec *Timeout, const sigset_t *Mask) {
  return waitPastTicks(Mask, [&](auto &Wait) {
    return real::epoll_pwait2(Poller, Events, Count, Wait.left(Timeout), Mask);
  });
}

int wrapper::sigsuspend(const sigset_t *Mask) {
  return waitPastTicks(Mask, [&](auto &) { return real::sigsuspend(Mask); });
}

int wrapper::pause() {
  return waitPastTicks(nullptr, [](auto &) { return real::pause(); });
}

int wrapper::sem_timedwait(sem_t *Semaphore, const timespec *End) {
  return waitPastTicks(
      nullptr, [&](auto &) { return real::sem_timedwait(Semaphore, End); });
}

int wrapper::nanosleep(const timespec *Timeout, timespec *Left) {
  return waitPastTicks(nullptr, [&](auto &Wait) {
    return real::nanosleep(Timeout == Left ? Left : Wait.left(Timeout), Left);
  });
}

int wrapper::clock_nanosleep(clockid_t Clock, int Flags,
                             const timespec *Timeout, timespec *Left) {
  bool IsUpToDate = (Flags & TIMER_ABSTIME) || Timeout == Left;
  for (InterruptibleWait Wait;;)
    if (int Error = real::clock_nanosleep(
            Clock, Flags, IsUpToDate ? Timeout : Wait.left(Timeout), Left);
        Error != EINTR || !Wait.mustRepeat())
      return Error;
}

int wrapper::usleep(unsigned Us) {
  timespec Timeout = toTimespec(Us * Microsecond);
  return wrapper::nanosleep(&Timeout, nullptr);
}

unsigned wrapper::sleep(unsigned Seconds) {
  timespec Left{Seconds, 0};
  return wrapper::nanosleep(&Left, &Left) ? Left.tv_sec : 0;
}

} // namespace cygnet::runtime
