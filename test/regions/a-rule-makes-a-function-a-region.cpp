// `region:` times each call of a function, even where it is inlined or throws,
// and keeps the rest of the program. The gate judges each region.

// clang-format off
// RUN: %{scratch} && printf 'region:frame\nfunction:fr*=skip\n' > app.list
// RUN: for flags in -O0 -O2; do \
// RUN:   cygnet cc --work --list=app.list clang++ $flags %s -o app && env CYGNET_PROFILE_FILE=old.cygprof ./app && \
// RUN:   %{figures} old.cygprof 'region("frame")["entries"] == region("frame")["timed"] == 100' \
// RUN:     'function("frame")["kind"] == "region"' 'path("main;frame;leaf")["calls"] == 1000' \
// RUN:     'path("main;other;leaf")["calls"] == 100000' 'roots == []' 'region("frame")["max_ns"] > 30e6' || exit; \
// RUN: done
// RUN: cygnet check app.list 2>&1 | not grep 'unknown prefix'
// RUN: cygnet suggest --overhead=0.01 old.cygprof | not grep function:frame

// RUN: cygnet report --slowest --limit=1 old.cygprof | FileCheck %s --check-prefix=SLOW
// SLOW: frame: 100 timed entries
// SLOW: blocked frame > usleep

// The whole program's work grows by under 1%, and the region has a new caller.
// RUN: env CYGNET_PROFILE_FILE=new.cygprof ./app more
// RUN: not cygnet diff --fail-over=5 old.cygprof new.cygprof | FileCheck %s --check-prefix=GATE
// GATE-NOT:  Failed: work grew
// GATE:      Failed: work beneath the region frame grew by more than 5%
// GATE:      Regions and requests:
// GATE-NEXT: old_entries new_entries old_work new_work change% old_p50 new_p50 old_p99 new_p99 region
// GATE-NEXT: 100 100 {{.*}} frame
// clang-format on

#include "spin.h"
#include <unistd.h>

OUT void leaf() { KEEP(); }

static inline void frame(int Number, int Calls) {
  for (int I = 0; I < Calls; ++I)
    leaf();
  if (Number == 50)
    usleep(60000);
  if (Number == 70)
    throw 1;
}

OUT void wrap(int Number) { frame(Number, 15); }

OUT void other() {
  for (int I = 0; I < 1000; ++I)
    leaf();
}

int main(int Count, char **) {
  for (int I = 0; I < 100; ++I) {
    try {
      Count > 1 ? wrap(I) : frame(I, 10);
    } catch (int) {
    }
    other();
  }
}
