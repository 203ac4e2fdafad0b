// A thread may take over the memory of one that has ended, and a look may come
// just then. It must not find a thread that takes no signals: that one look
// would stand for all the time that the ticks had missed in its whole group.

// RUN: %{scratch} && export CYGNET_PROFILE_FILE=run.cygprof
// RUN: cygnet cc clang -O2 %s -o app && ./app
// RUN: %{figures} --thread=conn run.cygprof 'count("brief") == 30000' \
// RUN:   '"sampled_from_outside" not in caveats'

#define _GNU_SOURCE
#include "work.h"
#include <pthread.h>

OUT void *brief(void *Unused) {
  pthread_setname_np(pthread_self(), "conn");
  return Unused;
}

int main(void) {
  for (int I = 0; I < 30000; ++I) {
    pthread_t Thread;
    REQUIRE(pthread_create(&Thread, NULL, brief, NULL) == 0);
    pthread_join(Thread, NULL);
  }
}
