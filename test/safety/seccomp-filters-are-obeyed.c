// A program's seccomp filter never kills it for a call of the runtime's. Counts
// are whole, and the report says when times are not.

// clang-format off
// REQUIRES: libseccomp
// RUN: %{scratch} && cygnet cc clang -O2 %s -lseccomp -o app
// RUN: cygnet cc clang -static -O2 %s -lseccomp -o static
// DEFINE: %{whole} = %{figures} . 'count("parse") == 2000' '"incomplete" not in caveats'

// RUN: for program in app static; do \
// RUN:   for mode in strict few few-threads few-unprobed; do \
// RUN:     rm -f *.cygprof && ./$program $mode 2>&1 | grep -x done && \
// RUN:     %{whole} '"seccomp_filter" in caveats' || exit 1; \
// RUN:   done; \
// RUN: done

// With the calls that the manual lists, time is sampled, and all threads have
// the filter. So it is under a filter that forbids a few calls, or that was there
// before the program, or that the kernel refused.
// DEFINE: %{timed} = %{whole} '"seccomp_filter" not in caveats' 'cpu_samples("work") > 10' 'off_cpu("nap") > 200'
// RUN: export ALLOWED="write exit_group brk clock_nanosleep $(sed -n '/^clock_gettime/,/timer_settime$/p' %{source}/docs/limits.md | xargs)"
// RUN: rm *.cygprof && ./app advised && %{timed}
// RUN: rm *.cygprof && ./app most | grep -c 'Seccomp:.2' | grep -x 2 && %{timed}
// RUN: rm *.cygprof && ./app refused && %{timed}
// RUN: clang -O2 -I%{inputs} %s -lseccomp -o plain
// RUN: rm *.cygprof && ./plain launch ./app none && %{timed} '"sampled_from_outside" not in caveats or "contended_timer" in caveats'

// A filter from before the program may forbid timers and memory locks. If it
// forbids children, the runtime can still count.
// RUN: rm *.cygprof && ./plain service ./app none && %{whole} 'cpu("work") > 50'
// RUN: rm *.cygprof && env CYGNET_TIME=off ./plain childless ./app none && %{whole}

// The program still dies of SIGTERM.
// RUN: rm *.cygprof && { timeout --preserve-status 1 ./app few forever || echo $?; } | grep -x 143
// RUN: %{figures} . 'count("parse") == 2000' '{"ended_abruptly", "seccomp_filter"} <= set(caveats)'
// RUN: rm *.cygprof && { timeout --preserve-status 1 ./app advised forever || echo $?; } | grep -x 143 && %{whole}

// A sanitizer comes between the program and libc's `prctl`.
// RUN: cygnet cc clang -O2 -fsanitize=address %s -lseccomp -o checked
// RUN: rm *.cygprof && ./checked by-prctl | grep -x done && %{whole}
// clang-format on

#include "spin.h"
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <pthread.h>
#include <seccomp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

OUT void parse(void) { KEEP(); }
OUT void nap(void) { usleep(400000), KEEP(); }
OUT void work(void) {
  for (int I = 0; I < 1000; ++I)
    parse();
  for (long I = 0; I < 600000000; ++I)
    KEEP();
}
static volatile int IsSpinning;
OUT void *spinForever(void *Unused) {
  IsSpinning = 1;
  for (;;)
    KEEP();
}

#define UNPROBED __attribute__((no_instrument_function))
static int Pipe[2];
static volatile int IsAboutToRead;

UNPROBED static void *runBriefly(void *Unused) {
  SPIN_MS(1.5);
  return NULL;
}

UNPROBED static void *runWhenTold(void *Unused) {
  runBriefly(NULL);
  IsAboutToRead = 1;
  read(Pipe[0], &Unused, 1);
  for (;;)
    KEEP();
}

// The brief threads make the runtime search for threads without probes. It asks
// the sleeping one to take a signal when it next runs.
static void leaveUnprobedThreadAsleep(void) {
  pthread_t Thread;
  pipe(Pipe);
  pthread_create(&Thread, NULL, runWhenTold, NULL);
  for (int I = 0; I < 20; ++I) {
    usleep(10000);
    pthread_create(&Thread, NULL, runBriefly, NULL);
    pthread_join(Thread, NULL);
  }
  while (!IsAboutToRead)
    usleep(10000);
}

static void install(int Usual, int Listed, const char *Names) {
  scmp_filter_ctx Filter = seccomp_init(Usual);
  seccomp_attr_set(Filter, SCMP_FLTATR_CTL_TSYNC, Usual != SCMP_ACT_ALLOW);
  for (char *Name = strtok(strdup(Names), " "); Name; Name = strtok(NULL, " "))
    seccomp_rule_add(Filter, Listed, seccomp_syscall_resolve_name(Name), 0);
  if (seccomp_load(Filter))
    abort();
}

static void forbidProcesses(void) {
  enum { CloneThread = 0x10000 };
  scmp_filter_ctx Filter = seccomp_init(SCMP_ACT_ALLOW);
  seccomp_rule_add(Filter, SCMP_ACT_KILL_PROCESS, SCMP_SYS(clone), 1,
                   SCMP_A0(SCMP_CMP_MASKED_EQ, CloneThread, 0));
  seccomp_load(Filter);
}

static void forbidClocks(void) {
  struct sock_filter Code[] = {
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_clock_gettime, 0, 1),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_KILL_PROCESS),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)};
  if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) ||
      prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &(struct sock_fprog){4, Code}))
    abort();
}

static void showThreads(void) {
  char Command[100];
  snprintf(Command, sizeof(Command), "cat /proc/%d/task/*/status", getpid());
  system(Command);
}

#define IS(Mode) !strcmp(Words[1], Mode)

int main(int Count, char **Words) {
  pthread_t Other;
  struct sock_filter NoReturn = BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0);
  if (IS("service"))
    install(SCMP_ACT_ALLOW, SCMP_ACT_KILL_PROCESS,
            "getitimer setitimer timer_create timer_delete timer_settime "
            "mlock mlock2 mlockall munlock munlockall");
  if (IS("most") || IS("launch") || IS("childless"))
    install(SCMP_ACT_ALLOW, SCMP_ACT_KILL_PROCESS,
            "perf_event_open process_vm_readv sched_setattr ptrace");
  if (IS("childless"))
    forbidProcesses();
  if (IS("by-prctl"))
    forbidClocks();
  if (IS("launch") || IS("service") || IS("childless"))
    return execv(Words[2], Words + 2);
  if (IS("few-threads"))
    pthread_create(&Other, NULL, spinForever, NULL);
  // libc makes calls of its own while a thread starts.
  while (IS("few-threads") && !IsSpinning)
    KEEP();
  if (IS("few-unprobed"))
    leaveUnprobedThreadAsleep();
  for (int I = 0; I < 1000; ++I)
    parse();
  int AllowsFew = !strncmp(Words[1], "few", 3);
  if (IS("strict"))
    prctl(PR_SET_SECCOMP, SECCOMP_MODE_STRICT);
  if (AllowsFew)
    install(SCMP_ACT_KILL_PROCESS, SCMP_ACT_ALLOW, "write exit_group brk");
  if (IS("few-unprobed"))
    write(Pipe[1], "", 1);
  if (IS("advised"))
    install(SCMP_ACT_KILL_PROCESS, SCMP_ACT_ALLOW, getenv("ALLOWED"));
  if (IS("refused") && !prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER,
                              &(struct sock_fprog){1, &NoReturn}))
    return 1;
  work();
  if (Count > 2)
    spinForever(NULL);
  if (!IS("strict") && !AllowsFew)
    nap();
  if (IS("most"))
    showThreads();
  write(1, "done\n", 5);
  if (IS("strict"))
    syscall(SYS_exit, 0);
  if (IS("by-prctl"))
    _exit(0);
}
