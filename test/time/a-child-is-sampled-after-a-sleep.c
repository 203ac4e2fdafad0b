// A server's forked workers may wait long for their first request. The looks at
// them are rare by then, but that request is sampled like any other.

// RUN: %{scratch} && mkdir workers && export CYGNET_PROFILE_FILE=workers
// RUN: cygnet cc clang -O2 %s -o app && ./app
// RUN: %{figures} workers 'count("serve") == 16' \
// RUN:   'cpu("serve") > 0.6 * total_cpu("main")'

#include "work.h"
#include <sys/wait.h>
#include <unistd.h>

OUT void serve(void) { burnMs(25); }

/// A child with no sample has its time here.
OUT void work(int Worker) {
  usleep(2000000 + 50000 * Worker);
  serve();
  exit(0);
}

int main(void) {
  for (int Worker = 0; Worker < 16; ++Worker)
    if (!fork())
      work(Worker);
  while (wait(NULL) > 0)
    ;
}
