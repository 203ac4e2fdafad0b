// A handler makes the very call that it interrupted. No count is lost, at any
// level of optimisation, in a function that a rule names, or beneath a root.

// clang-format off
// RUN: %{scratch} && touch none.list && echo function:leaf > named.list && echo root:main > root.list
// RUN: for level in -O0 -O1 -O2; do \
// RUN:   for list in none named root; do \
// RUN:     cygnet cc clang $level %{arg}list=$list.list %s -o app && rm -f *.cygprof && \
// RUN:     %{figures} . "count('leaf') == $(./app)" || exit 1; \
// RUN:   done; \
// RUN: done
// clang-format on

#include "spin.h"
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

static volatile long Ticks;

OUT void leaf(void) { KEEP(); }

/// As the handler this is a recursive call, which goes back to the same path.
OUT void work(int Signal) {
  long Calls = 0;
  if (!Signal)
    ualarm(200, 200);
  for (; Signal ? !Calls : Ticks < 500; ++Calls)
    leaf();
  if (Signal) {
    ++Ticks;
    return;
  }
  signal(SIGALRM, SIG_IGN);
  printf("%ld\n", Calls + Ticks);
}

int main(void) {
  signal(SIGALRM, work);
  work(0);
}
