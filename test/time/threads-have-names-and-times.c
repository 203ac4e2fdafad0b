// Each thread is under the name that the program gave it, with the kernel's
// times. Pools and short-lived threads are grouped, and --thread narrows calls
// and time alike, also for threads that took over another's memory.

// RUN: %{scratch} && export CYGNET_PROFILE_FILE=run.cygprof
// RUN: cygnet cc clang -O2 %s -o app && ./app > clocks && read tid used lived < clocks
// RUN: %{figures} run.cygprof "thread('compactor')['tid'] == $tid" \
// RUN:   "near(thread('compactor')['cpu'], $used, 0.02)" \
// RUN:   "near(thread('compactor')['wall'], $lived, 0.1)" \
// RUN:   'sum(row["count"] for row in threads) == 1018' 'len(threads) < 160'
// RUN: cygnet report run.cygprof | FileCheck %s --check-prefix=SUMMARY
// RUN: cygnet report --threads run.cygprof | FileCheck %s --check-prefix=THREADS

// SUMMARY: 1018 threads
// SUMMARY: calls cpu cpu% error
// SUMMARY-NEXT: {{ (compact|serve)$}}
// SUMMARY: Off the CPU:
// SUMMARY-NEXT: function
// SUMMARY-NEXT: {{^ *}}16 {{.*}} pause, called by idle{{$}}

// THREADS-DAG: {{^ *}}1 {{[0-9]+}} {{.*}} compactor{{$}}
// THREADS-DAG: {{^ *}}1 {{[0-9]+}} {{.*}} app (main){{$}}
// THREADS-DAG: {{^ *}}16 - {{.*}} pool-*{{$}}
// THREADS-DAG: {{^ *}}900 - {{.*}} conn-*{{$}}
// THREADS-DAG: {{^ *}}100 - {{.*}} cron{{$}}

// RUN: %{paths} --thread=cron run.cygprof | FileCheck %s --check-prefix=CRON --match-full-lines
// RUN: %{figures} --thread='conn-*' run.cygprof 'count("serve") == 900' \
// RUN:   'near(total_cpu("brief"), sum(row["cpu_ns"] for row in threads) / 1e6, 0.3)'
// RUN: %{figures} --thread='conn-1*' run.cygprof '"grouped_threads" in caveats'
// RUN: %{figures} --thread=$tid run.cygprof 'len(paths) == 2' "near(cpu('compact'), $used, 0.1)"
// RUN: cygnet report --threads --thread='pool-*' run.cygprof | grep -c ' pool-[0-9]*$' | grep -x 16
// RUN: not cygnet report --thread=absent run.cygprof 2>&1 | FileCheck %s --check-prefix=ABSENT

// CRON: brief 100
// CRON-NEXT: brief;serve 100
// CRON-NOT: {{.}}
// ABSENT: no thread matches 'absent'; the profile has app, compactor,

#define _GNU_SOURCE
#include "work.h"
#include <pthread.h>
#include <sys/syscall.h>
#include <unistd.h>

static void setName(pthread_t Thread, const char *Form, long Number) {
  char Name[16];
  snprintf(Name, sizeof Name, Form, Number);
  pthread_setname_np(Thread, Name);
}

OUT void *idle(void *Unused) { return pause(), Unused; }
OUT void compact(void) { burnMs(300); }
OUT void serve(void) { steps(400000); }

OUT void *compactor(void *Unused) {
  double Start = nowMs();
  pthread_setname_np(pthread_self(), "compactor");
  compact();
  usleep(100000);
  printf("%d %f %f\n", (int)syscall(SYS_gettid), cpuMs(), nowMs() - Start);
  return Unused;
}

OUT void *brief(void *Number) {
  setName(pthread_self(), (long)Number % 10 ? "conn-%ld" : "cron",
          (long)Number);
  return serve(), Number;
}

int main(void) {
  pthread_t Thread;
  for (long I = 0; I < 16; ++I) {
    pthread_create(&Thread, NULL, idle, NULL);
    setName(Thread, "pool-%ld", I);
  }
  pthread_create(&Thread, NULL, compactor, NULL);
  pthread_join(Thread, NULL);
  for (long I = 0; I < 1000; ++I) {
    pthread_create(&Thread, NULL, brief, (void *)I);
    pthread_join(Thread, NULL);
  }
}
