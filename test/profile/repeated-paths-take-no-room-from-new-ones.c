// Paths that fit under the memory limit when they run once also fit when they
// run often, though the runtime then makes edges for them.

// RUN: %{scratch} && export CYGNET_PROFILE_FILE=run.cygprof CYGNET_TIME=off
// RUN: cygnet cc clang -O2 %s -o app && ./app 1
// RUN: cygnet export --format=json | grep -o 'memory_used":[0-9]*' > used
// RUN: env CYGNET_MAX_MEMORY=$(($(cut -d: -f2 used) * 7 / 5)) ./app 20
// RUN: %{figures} run.cygprof 'path("main;last")["calls"] == 1' \
// RUN:   '"folded" not in caveats' 'calls == 2 + 20 * 2 * 4681'

#include "spin.h"
#include <stdlib.h>

// clang-format off
#define EIGHT(Each, Level)                                                     \
  Each(Level, 0) Each(Level, 1) Each(Level, 2) Each(Level, 3) Each(Level, 4)   \
      Each(Level, 5) Each(Level, 6) Each(Level, 7)
#define CALL(Level, Number) Level##Number();
#define LEAF(Level, Number)                                                    \
  OUT void Level##Number(void) { KEEP(); }
#define BRANCH(Name, Below)                                                    \
  OUT void Name(void) { EIGHT(CALL, Below) KEEP(); }
#define BRANCHES(Level, Below)                                                 \
  BRANCH(Level##0, Below) BRANCH(Level##1, Below) BRANCH(Level##2, Below)      \
  BRANCH(Level##3, Below) BRANCH(Level##4, Below) BRANCH(Level##5, Below)      \
  BRANCH(Level##6, Below) BRANCH(Level##7, Below)
// clang-format on

EIGHT(LEAF, d)
BRANCHES(c, d)
BRANCHES(b, c)
BRANCHES(a, b)
BRANCH(first, a)
BRANCH(second, a)
OUT void last(void) { KEEP(); }

int main(int Count, char **Arguments) {
  for (int Round = atoi(Arguments[1]); Round--;)
    first();
  for (int Round = atoi(Arguments[1]); Round--;)
    second();
  last();
}
