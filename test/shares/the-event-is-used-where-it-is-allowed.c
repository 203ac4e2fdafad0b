// A live run takes its samples from the task-clock event if the kernel lets
// this user open one, and otherwise from looks or the timer. The program asks
// the kernel itself.

// RUN: %{scratch} && export CYGNET_PROFILE_FILE=run.cygprof
// RUN: cygnet cc clang -O2 %s -o app && ./app > source.txt
// RUN: cygnet report --method run.cygprof | grep '^CPU time is' | grep -f source.txt
// RUN: env CYGNET_TIME=timer ./app && cygnet report --method run.cygprof | grep '^CPU time is' | not grep task-clock

#include "spin.h"
#include <linux/perf_event.h>
#include <stdio.h>
#include <sys/syscall.h>
#include <unistd.h>

int main(void) {
  SPIN_MS(400);
  struct perf_event_attr Event = {.type = PERF_TYPE_SOFTWARE,
                                  .size = PERF_ATTR_SIZE_VER0,
                                  .config = PERF_COUNT_SW_TASK_CLOCK,
                                  .exclude_kernel = 1,
                                  .exclude_hv = 1};
  puts(syscall(SYS_perf_event_open, &Event, 0, -1, -1, 0) < 0
           ? "timer\nlooks"
           : "task-clock event");
}
