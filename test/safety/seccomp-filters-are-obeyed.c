// A program's seccomp filter never kills it for a call of the runtime's. Counts
// are whole, and the report says when times are not.

// clang-format off
// REQUIRES: libseccomp
// RUN: %{scratch} && clang %{profile} -O2 %s -lseccomp -o app
// RUN: cygnet cc clang -static -O2 -I%{inputs} %s -lseccomp -o static
// DEFINE: %{whole} = %{figures} . 'count("parse") == 2000' '"incomplete" not in caveats'

// RUN: for program in app static; do \
// RUN:   for mode in strict few few-threads; do \
// RUN:     rm -f *.cygprof && ./$program $mode 2>&1 | grep -x done && \
// RUN:     %{whole} '"seccomp_filter" in caveats' || exit 1; \
// RUN:   done; \
// RUN: done

// With the calls that the report names, time is sampled, and all threads have
// the filter. So it is under a filter that forbids a few calls, or that was there
// before the program, or that the kernel refused.
// DEFINE: %{timed} = %{whole} '"seccomp_filter" not in caveats' 'cpu_samples("work") > 10' 'off_cpu("nap") > 200'
// RUN: rm *.cygprof && ./app advised && %{timed}
// RUN: rm *.cygprof && ./app most | grep -c 'Seccomp:.2' | grep -x 3 && %{timed}
// RUN: rm *.cygprof && ./app refused && %{timed}
// RUN: clang -O2 -I%{inputs} %s -lseccomp -o plain
// RUN: rm *.cygprof && ./plain launch ./app none && %{timed}

// The program still dies of SIGTERM.
// RUN: { timeout --preserve-status 0.5 ./app few forever || echo $?; } | grep -x 143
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
OUT void *spinForever(void *Unused) {
  for (;;)
    KEEP();
}

static void install(int Usual, int Listed, const char *Names) {
  scmp_filter_ctx Filter = seccomp_init(Usual);
  seccomp_attr_set(Filter, SCMP_FLTATR_CTL_TSYNC, Usual != SCMP_ACT_ALLOW);
  for (char *Name = strtok(strdup(Names), " "); Name; Name = strtok(NULL, " "))
    seccomp_rule_add(Filter, Listed, seccomp_syscall_resolve_name(Name), 0);
  if (seccomp_load(Filter))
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
  if (IS("most") || IS("launch"))
    install(SCMP_ACT_ALLOW, SCMP_ACT_KILL_PROCESS,
            "perf_event_open process_vm_readv sched_setattr ptrace");
  if (IS("launch"))
    return execv(Words[2], Words + 2);
  if (IS("few-threads"))
    pthread_create(&Other, NULL, spinForever, NULL);
  for (int I = 0; I < 1000; ++I)
    parse();
  if (IS("strict"))
    prctl(PR_SET_SECCOMP, SECCOMP_MODE_STRICT);
  if (IS("few") || IS("few-threads"))
    install(SCMP_ACT_KILL_PROCESS, SCMP_ACT_ALLOW, "write exit_group brk");
  if (IS("advised"))
    install(SCMP_ACT_KILL_PROCESS, SCMP_ACT_ALLOW,
            "write exit_group brk clock_nanosleep "
            "clock_gettime clone close_range exit futex getpid gettid munmap "
            "openat read close rt_sigprocmask rt_sigreturn sigaltstack "
            "timer_create timer_delete timer_settime");
  if (IS("refused") && !prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER,
                              &(struct sock_fprog){1, &NoReturn}))
    return 1;
  work();
  if (Count > 2)
    spinForever(NULL);
  if (!IS("strict") && !IS("few") && !IS("few-threads"))
    nap();
  if (IS("most"))
    showThreads();
  write(1, "done\n", 5);
  if (IS("strict"))
    syscall(SYS_exit, 0);
}
