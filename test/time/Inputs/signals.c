// Does what its argument names, while it burns 300 ms of CPU time in `work`.
// It fails if it can tell in any way that it is being sampled.
#define _GNU_SOURCE
#include "work.h"
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/epoll.h>
#include <sys/resource.h>
#include <sys/select.h>
#include <sys/signalfd.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <ucontext.h>
#include <unistd.h>

static sigset_t AllSignals, NoSignals;
static volatile int Handled;

OUT void work(double Ms) {
  errno = EDOM;
  burnMs(Ms);
  REQUIRE(errno == EDOM);
}

static void countSignal(int Signal) { ++Handled; }

static void inThread(void *(*Run)(void *), size_t StackBytes) {
  pthread_t Thread;
  pthread_attr_t Attributes;
  pthread_attr_init(&Attributes);
  REQUIRE(pthread_attr_setstacksize(&Attributes, StackBytes) == 0);
  REQUIRE(pthread_create(&Thread, &Attributes, Run, NULL) == 0);
  pthread_join(Thread, NULL);
}

static void *waitForSignals(void *Unused) {
  pthread_sigmask(SIG_BLOCK, &AllSignals, NULL);
  int File = signalfd(-1, &AllSignals, SFD_NONBLOCK);
  for (int Round = 0; Round < 30; ++Round) {
    work(10);
    sigset_t Pending = NoSignals;
    struct signalfd_siginfo Received;
    REQUIRE(sigpending(&Pending) == 0 && sigisemptyset(&Pending));
    REQUIRE(read(File, &Received, sizeof Received) < 0 && errno == EAGAIN);
    REQUIRE(sigtimedwait(&AllSignals, NULL, &(struct timespec){0, 100000}) <
                0 &&
            errno == EAGAIN);
  }
  return Unused;
}

static void blockAll(void) {
  sigprocmask(SIG_BLOCK, &AllSignals, NULL);
  inThread(waitForSignals, 1 << 20);
}

static void setAllHandlers(void (*Handler)(int)) {
  for (int Round = 0; Round < 3; ++Round) {
    for (int Signal = 1; Signal < NSIG; ++Signal)
      signal(Signal, Handler);
    work(100);
  }
  REQUIRE(!Handled);
}
static void resetAll(void) { setAllHandlers(SIG_DFL); }
static void ignoreAll(void) { setAllHandlers(SIG_IGN); }
static void handleAll(void) { setAllHandlers(countSignal); }

static void sleepOften(void) {
  static char Zeros[1 << 18];
  int Poller = epoll_create1(0), Source = open("/dev/zero", O_RDONLY);
  struct timespec Moment = {0, 20000};
  struct epoll_event Event;
  signal(SIGALRM, countSignal);
  sigprocmask(SIG_BLOCK, &AllSignals, NULL);
  for (int Round = 0; Round < 600; ++Round) {
    work(0.5);
    REQUIRE(ppoll(NULL, 0, &Moment, &NoSignals) == 0);
    REQUIRE(nanosleep(&Moment, NULL) == 0);
    REQUIRE(read(Source, Zeros, sizeof Zeros) == sizeof Zeros);
    REQUIRE(epoll_pwait(Poller, &Event, 1, Round % 4 == 0, &NoSignals) == 0);
    ualarm(100, 0);
    sigsuspend(&NoSignals);
    REQUIRE(Handled == Round + 1);
  }
}

/// Ticks often fall within these calls, since the thread does little else.
static void waitForOwnSignal(void) {
  int Poller = epoll_create1(0), Round = 0;
  const struct timespec Minute = {60};
  struct epoll_event Event;
  signal(SIGUSR1, countSignal);
  sigprocmask(SIG_BLOCK, &AllSignals, NULL);
  for (double End = cpuMs() + 600; Round % 64 || cpuMs() < End; ++Round) {
    kill(getpid(), SIGUSR1);
    int Result = Round % 4 == 0   ? sigsuspend(&NoSignals)
                 : Round % 4 == 1 ? ppoll(NULL, 0, &Minute, &NoSignals)
                 : Round % 4 == 2
                     ? pselect(0, 0, 0, 0, &Minute, &NoSignals)
                     : epoll_pwait(Poller, &Event, 1, -1, &NoSignals);
    REQUIRE(Result == -1 && errno == EINTR && Handled == Round + 1);
    REQUIRE(Minute.tv_sec == 60);
  }
}

static void raiseInHandler(int Signal) {
  ++Handled;
  syscall(SYS_rt_tgsigqueueinfo, getpid(), (int)syscall(SYS_gettid),
          /*The sample's*/ 33, &(siginfo_t){.si_code = SI_TIMER});
}

/// A tick that waits for the end of a handler looks as if it had ended the
/// wait.
static void tickAfterHandler(void) {
  struct sigaction Action = {.sa_handler = raiseInHandler};
  memset(&Action.sa_mask, 0xff, sizeof Action.sa_mask);
  sigaction(SIGALRM, &Action, NULL);
  ualarm(20000, 0);
  REQUIRE(poll(NULL, 0, 20000) == -1 && errno == EINTR && Handled == 1);
}

/// After Ctrl-Z and `fg`, the kernel restarts these calls.
static void stopAndContinue(void) {
  static struct pollfd Files[900];
  int Ends[2], Status;
  REQUIRE(pipe(Ends) == 0);
  for (int I = 0; I < 900; ++I)
    Files[I] = (struct pollfd){Ends[0], POLLIN};
  pid_t Child = fork();
  for (int Ready = 0; !Child; REQUIRE((Ready = poll(Files, 900, 1)) >= 0))
    if (Ready)
      _exit(0);
  for (int Round = 0; Round < 600; ++Round) {
    usleep(1500);
    kill(Child, SIGSTOP);
    REQUIRE(waitpid(Child, &Status, WUNTRACED) == Child && WIFSTOPPED(Status));
    kill(Child, SIGCONT);
  }
  REQUIRE(write(Ends[1], "", 1) == 1 && wait(&Status) == Child && !Status);
}

/// The kernel sends SIGIO in place of a signal that it cannot queue.
static void fullSignalQueue(void) {
  struct sigaction Seen;
  work(100);
  REQUIRE(setrlimit(RLIMIT_SIGPENDING, &(struct rlimit){0, 0}) == 0);
  work(200);
  REQUIRE(sigaction(SIGIO, NULL, &Seen) == 0 && Seen.sa_handler == SIG_DFL);
  REQUIRE(signal(SIGIO, SIG_IGN) == SIG_DFL);
}

static void *suspendForEver(void *Unused) {
  for (;;)
    ppoll(NULL, 0, NULL, &NoSignals);
}

static void cancelWait(void) {
  pthread_t Thread;
  void *Result;
  pthread_create(&Thread, NULL, suspendForEver, NULL);
  work(20);
  REQUIRE(pthread_cancel(Thread) == 0 && pthread_join(Thread, &Result) == 0);
  REQUIRE(Result == PTHREAD_CANCELED);
}

static void closeAll(void) {
  work(100);
  for (int File = 3; File < 1024; ++File)
    close(File);
  for (int Round = 0; Round < 200; ++Round) {
    work(1);
    REQUIRE(dup(0) == 3 && close(3) == 0);
  }
}

static void forkAndExec(void) {
  for (int Round = 0; Round < 6; ++Round) {
    work(50);
    int Status = 0;
    if (!fork()) {
      burnMs(10 * Round);
      sigprocmask(SIG_BLOCK, &AllSignals, NULL);
      burnMs(5);
      execl("/bin/sh", "sh", "-c",
            "i=0; while [ $i -lt 9000 ]; do i=$((i+1)); done", NULL);
    }
    REQUIRE(wait(&Status) > 0 && Status == 0 && system("true") == 0);
  }
}

static _Atomic int StopsSpinning;

static void *spinUntilStopped(void *Unused) {
  while (!StopsSpinning)
    pthread_testcancel();
  return Unused;
}

/// Gives the other thread, which still spins.
static pthread_t changeIdsBesideThread(void) {
  pthread_t Thread;
  pthread_create(&Thread, NULL, spinUntilStopped, NULL);
  for (int Round = 0; Round < 30; ++Round) {
    work(10);
    REQUIRE(setgid(getgid()) == 0);
  }
  return Thread;
}

static void changeIds(void) {
  pthread_t Thread = changeIdsBesideThread();
  StopsSpinning = 1;
  REQUIRE(pthread_join(Thread, NULL) == 0);
}

/// glibc itself uses the reserved signals for these two.
static void changeIdsAndCancel(void) {
  pthread_t Thread = changeIdsBesideThread();
  REQUIRE(pthread_cancel(Thread) == 0 && pthread_join(Thread, NULL) == 0);
}

static ucontext_t Main, Fiber;
static _Alignas(16) char Memory[1 << 17];

static void runFiber(void) {
  for (;;) {
    steps(5000000);
    swapcontext(&Fiber, &Main);
  }
}

/// The fiber has a kilobyte of stack, and nothing beneath that may change.
static void *useTinyFiber(void *Unused) {
  enum { FiberBytes = 1024, Beneath = 1 << 15 };
  getcontext(&Fiber);
  Fiber.uc_stack = (stack_t){Memory + Beneath, 0, FiberBytes};
  makecontext(&Fiber, runFiber, 0);
  // The first probe in a function needs more stack than its later ones.
  swapcontext(&Main, &Fiber);
  memset(Memory, 0x5a, Beneath);
  for (int Round = 0; Round < 30; ++Round) {
    swapcontext(&Main, &Fiber);
    work(10);
  }
  for (int I = 0; I < Beneath; ++I)
    REQUIRE(Memory[I] == 0x5a);
  return Unused;
}
static void tinyStacks(void) { inThread(useTinyFiber, PTHREAD_STACK_MIN); }

static void checkStack(int Signal) {
  char Local;
  Handled = &Local > Memory && &Local < Memory + sizeof Memory;
}

static void ownSignalStack(void) {
  stack_t Stack;
  REQUIRE(sigaltstack(NULL, &Stack) == 0 && Stack.ss_flags == SS_DISABLE);
  REQUIRE(sigaltstack(&(stack_t){Memory, 0, sizeof Memory}, NULL) == 0);
  sigaction(
      SIGUSR1,
      &(struct sigaction){.sa_handler = checkStack, .sa_flags = SA_ONSTACK},
      NULL);
  raise(SIGUSR1);
  REQUIRE(Handled);
  work(20);
  REQUIRE(sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, &Stack) == 0);
  REQUIRE(Stack.ss_sp == Memory && Stack.ss_size == sizeof Memory);
  signal(SIGUSR1, SIG_DFL);
  useTinyFiber(NULL);
}

static _Thread_local char *UsualStack;

static void noteAddress(int Signal) {
  Handled = (unsigned long)(UsualStack - (char *)&Signal) < 1 << 16;
}

static void askForSignalStack(void) {
  sigaction(
      SIGUSR1,
      &(struct sigaction){.sa_handler = noteAddress, .sa_flags = SA_ONSTACK},
      NULL);
}

static void requireUsualStack(void) {
  UsualStack = __builtin_frame_address(0);
  raise(SIGUSR1);
  REQUIRE(Handled);
}

/// With no signal stack, a handler that asks for one runs on the usual stack.
static void handlerStaysOnItsStack(void) {
  askForSignalStack();
  useTinyFiber(NULL);
  requireUsualStack();
}

static void lateHandlerStaysOnItsStack(void) {
  useTinyFiber(NULL);
  askForSignalStack();
  requireUsualStack();
  useTinyFiber(NULL);
}

static void *askOnOtherThread(void *Unused) {
  askForSignalStack();
  return Unused;
}

static void otherThreadsHandlerStaysOnItsStack(void) {
  useTinyFiber(NULL);
  inThread(askOnOtherThread, 1 << 20);
  useTinyFiber(NULL);
  requireUsualStack();
}

static void tinySignalStack(void) {
  work(30);
  // Some kernels refuse a stack that is too small for any signal.
  for (size_t Bytes = 2048; sigaltstack(&(stack_t){Memory, 0, Bytes}, NULL);)
    Bytes += 1024;
  work(270);
}

static void *sleepUndisturbed(void *Unused) {
  while (Handled >= 0)
    REQUIRE(usleep(2000) == 0);
  return Unused;
}

static void ownCpuTimer(void) {
  pthread_t Sleeper;
  pthread_create(&Sleeper, NULL, sleepUndisturbed, NULL);
  work(30);
  signal(SIGPROF, countSignal);
  setitimer(ITIMER_PROF, &(struct itimerval){{0, 10000}, {0, 10000}}, NULL);
  work(270);
  setitimer(ITIMER_PROF, &(struct itimerval){0}, NULL);
  REQUIRE(Handled > 0);
}

static void blockByRawCall(void) {
  unsigned long Mask = ~0UL;
  work(30);
  syscall(SYS_rt_sigprocmask, SIG_SETMASK, &Mask, &Mask, sizeof Mask);
  work(570);
  syscall(SYS_rt_sigprocmask, SIG_SETMASK, &Mask, NULL, sizeof Mask);
}

static void onlyWork(void) { work(300); }

static void useLargeFrame(int Signal) {
  volatile char Frame[2 << 20];
  for (size_t I = sizeof Frame; I; I -= 1024)
    Frame[I - 1] = 1;
  Handled = Frame[1023];
}

// With no signal stack, this handler would run on the thread's own.
static void largeHandler(void) {
  sigaction(
      SIGUSR1,
      &(struct sigaction){.sa_handler = useLargeFrame, .sa_flags = SA_ONSTACK},
      NULL);
  raise(SIGUSR1);
  REQUIRE(Handled);
}

int main(int Count, char **Arguments) {
#define MODE(Function) {#Function, Function}
  static const struct {
    const char *Name;
    void (*Run)(void);
  } Modes[] = {MODE(handlerStaysOnItsStack),
               MODE(lateHandlerStaysOnItsStack),
               MODE(otherThreadsHandlerStaysOnItsStack),
               MODE(tickAfterHandler),
               MODE(stopAndContinue),
               MODE(fullSignalQueue),
               MODE(blockAll),
               MODE(resetAll),
               MODE(ignoreAll),
               MODE(handleAll),
               MODE(sleepOften),
               MODE(closeAll),
               MODE(forkAndExec),
               MODE(tinyStacks),
               MODE(ownSignalStack),
               MODE(tinySignalStack),
               MODE(ownCpuTimer),
               MODE(blockByRawCall),
               MODE(onlyWork),
               MODE(changeIdsAndCancel),
               MODE(waitForOwnSignal),
               MODE(cancelWait),
               MODE(largeHandler),
               MODE(changeIds)};
  sigfillset(&AllSignals);
  for (size_t I = 0; I < sizeof Modes / sizeof *Modes; ++I)
    if (!strcmp(Arguments[1], Modes[I].Name))
      return Modes[I].Run(), puts("unharmed") < 0;
  return 2;
}
