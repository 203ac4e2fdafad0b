// Fibers that run side by side and move between threads lose no count, however
// they are switched. The report says when it cannot vouch for their paths.

// clang-format off
// REQUIRES: boost-fiber
// RUN: %{scratch} && echo function:mix > early.list
// DEFINE: %{check} = rm -f *.cygprof && ./app && %{figures} . 'count("mix") == 20000000'
// DEFINE: %{make} = cygnet cc clang++ %s -o app -lboost_context

// RUN: for flags in -O0 -O2 "-O2 %{arg}list=early.list" "-O2 -fPIC" "-O2 -flto -fuse-ld=lld"; do \
// RUN:   %{make} -DCONTEXT $flags && %{check} '"unseen_fiber_switch" not in caveats' && \
// RUN:   %{paths} | grep 'mix ' | not grep -v ';job;mix ' && \
// RUN:   %{paths} | grep 'between ' | not grep job || exit 1; \
// RUN: done
// RUN: %{make} -O2 -DASSEMBLY && %{check} '"unseen_fiber_switch" in caveats'
// RUN: %{make} -O2 -DLIBRARY -lboost_fiber && %{check} '"unseen_fiber_switch" not in caveats'
// RUN: %{paths} | grep 'mix ' | not grep -v ';job;mix '
// RUN: %{paths} | not grep 'job;.*job'
// clang-format on

#include "spin.h"
#include <thread>

constexpr int Fibers = 2, Rounds = 100, CallsInRound = 100000;

extern "C" OUT void mix() { KEEP(); }
extern "C" OUT void between() { KEEP(); }
static void yield(int Fiber);

extern "C" OUT void job(int Fiber) {
  for (int Round = 0; Round < Rounds; ++Round) {
    for (int I = 0; I < CallsInRound; ++I)
      mix();
    yield(Fiber);
  }
}

#ifdef LIBRARY

#include <boost/fiber/all.hpp>

static void yield(int) { boost::this_fiber::yield(); }

int main() {
  boost::fibers::barrier Done(2);
  std::thread Other([&] {
    boost::fibers::use_scheduling_algorithm<boost::fibers::algo::shared_work>();
    Done.wait();
  });
  boost::fibers::use_scheduling_algorithm<boost::fibers::algo::shared_work>();
  boost::fibers::fiber First(job, 0), Second(job, 1);
  First.join(), Second.join();
  Done.wait();
  Other.join();
}

#else
#ifdef CONTEXT

#include <boost/context/fiber.hpp>
using boost::context::fiber;

static fiber Own[Fibers], Host[Fibers];
static void create(int Fiber) {
  Own[Fiber] = fiber([Fiber](fiber &&Caller) {
    Host[Fiber] = std::move(Caller);
    job(Fiber);
    return std::move(Host[Fiber]);
  });
}
static void resume(int Fiber) { Own[Fiber] = std::move(Own[Fiber]).resume(); }
static void yield(int Fiber) { Host[Fiber] = std::move(Host[Fiber]).resume(); }

#else

extern "C" void swapStacks(void ***Saved, void **Next, int Argument);
asm(R"(swapStacks:
  .irp r, rbp, rbx, r12, r13, r14, r15
  push %\r
  .endr
  mov %rsp, (%rdi)
  mov %rsi, %rsp
  .irp r, r15, r14, r13, r12, rbx, rbp
  pop %\r
  .endr
  mov %edx, %edi
  ret)");

alignas(16) static void *Stacks[Fibers][8192];
static void **Own[Fibers], **Host[Fibers];
static void create(int Fiber) {
  Stacks[Fiber][8190] = reinterpret_cast<void *>(job);
  Own[Fiber] = &Stacks[Fiber][8184];
}
static void resume(int Fiber) { swapStacks(&Host[Fiber], Own[Fiber], Fiber); }
static void yield(int Fiber) { swapStacks(&Own[Fiber], Host[Fiber], Fiber); }

#endif

int main() {
  // Both start on one path of the main thread, while it is the only one.
  for (int Fiber = 0; Fiber < Fibers; ++Fiber)
    create(Fiber), resume(Fiber);
  static pthread_barrier_t RoundOver;
  pthread_barrier_init(&RoundOver, nullptr, Fibers);
  auto Work = [](int Thread) {
    for (int Round = 1; Round < Rounds; ++Round) {
      resume((Thread + Round / 10) % Fibers);
      between();
      pthread_barrier_wait(&RoundOver);
    }
  };
  std::thread Other(Work, 1);
  Work(0);
  Other.join();
}

#endif
