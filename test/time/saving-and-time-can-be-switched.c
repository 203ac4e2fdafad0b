// CYGNET_TIME=off gives counts with no thread, timer or signal handler, and
// CYGNET_SAVE_EVERY sets how often a running program saves.

// RUN: %{scratch} && cygnet cc clang -O2 %s -o app
// DEFINE: %{run} = rm -rf out && mkdir out && env CYGNET_PROFILE_FILE=out

// RUN: %{run} CYGNET_TIME=off ./app | FileCheck %s --check-prefix=OFF
// RUN: %{figures} out 'count("nap") == 60' 'total_ns == 0' 'caveats == ["time_off"]'
// OFF: {{^}}threads 1 timers 0 handler 0 saves 1{{$}}

// RUN: %{run} CYGNET_SAVE_EVERY=0 ./app | FileCheck %s --check-prefix=END
// RUN: %{figures} out 'count("nap") == 60' 'complete' 'off_cpu("nap") > 500'
// END: {{^}}threads 2 timers 1 handler 1 saves 0{{$}}

// RUN: %{run} CYGNET_SAVE_EVERY=3600 ./app | FileCheck %s --check-prefix=SELDOM
// SELDOM: {{^}}threads 2 timers 1 handler 1 saves 1{{$}}
// RUN: %{run} CYGNET_SAVE_EVERY=' 0.02s' CYGNET_TIME=Timer ./app 2>&1 | FileCheck %s --check-prefix=OFTEN
// OFTEN-NOT: cygnet
// OFTEN: saves {{([7-9]|[1-9][0-9])$}}

// RUN: %{run} CYGNET_TIME=0 CYGNET_SAVE_EVERY=1,5 ./app 2>&1 | FileCheck %s --check-prefix=BAD
// BAD: cygnet: CYGNET_SAVE_EVERY='1,5' is not 0 or a number of seconds from 0.01; using 1
// BAD: cygnet: CYGNET_TIME='0' is not on, timer or off; using on

#include "spin.h"
#include <glob.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

OUT void nap(void) { usleep(10000); }

/// The number after the first \p Label in \p Path, or with \p Counts how often
/// that label is there.
static long find(const char *Path, const char *Label, int Counts) {
  char Line[256];
  long Result = 0;
  for (FILE *File = fopen(Path, "r"); File && fgets(Line, sizeof Line, File);)
    if (!strncmp(Line, Label, strlen(Label)))
      Counts ? ++Result : sscanf(Line + strlen(Label), "%lx", &Result);
  return Result;
}

/// Before glibc 2.34, libpthread has a handler of its own, which blocks
/// nothing.
static int hasSampleHandler(void) {
  unsigned long HandlerFlagsReturnAndMask[4];
  syscall(SYS_rt_sigaction, 33, NULL, HandlerFlagsReturnAndMask, 8);
  return HandlerFlagsReturnAndMask[3] != 0;
}

int main(void) {
  long Saves = 0, LastSaveNs = -1;
  for (int I = 0; I < 60; ++I) {
    glob_t Found;
    struct stat Status;
    if (!glob("out/*.cygprof", 0, NULL, &Found) &&
        !stat(Found.gl_pathv[0], &Status)) {
      Saves += Status.st_mtim.tv_nsec != LastSaveNs;
      LastSaveNs = Status.st_mtim.tv_nsec;
    }
    nap();
  }
  printf("threads %ld timers %ld handler %d saves %ld\n",
         find("/proc/self/status", "Threads:", 0),
         find("/proc/self/timers", "ID:", 1), hasSampleHandler(), Saves);
}
