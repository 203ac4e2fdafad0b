// A region is a node on the current path, with exact entries, calls, work and
// allocations beneath it. So it is in each kind of build, for a name that is
// made at run time, and through helpers that only begin or only end it.

// clang-format off
// RUN: %{scratch} && export CYGNET_PROFILE_FILE=run.cygprof
// RUN: for flags in -O0 -O2 "-O2 -flto -fuse-ld=lld" "-O2 -static" "-O2 -save-temps"; do \
// RUN:   cygnet cc --work clang++ $flags %s -o app && ./app && \
// RUN:   %{paths} run.cygprof | grep leaf | sort | FileCheck %s --match-full-lines && \
// RUN:   %{figures} run.cygprof '[code for code in caveats if "region" in code] == []' \
// RUN:     '[region(name)[key] for name in ("step", "timer", "name 1") for key in ("entries", "timed")] == [1000, 1000, 3, 3, 2, 2]' \
// RUN:     'region("step")["total_work"] > 1000' 'region("timer")["total_allocated_bytes"] == 300' \
// RUN:     'function("step")["kind"] == "region"' 'region("nap")["p50_ns"] > 19e6' || exit; \
// RUN: done

// CHECK:      main;catching;guarded;leaf 2
// CHECK-NEXT: main;catching;leaf 1
// CHECK-NEXT: main;first;leaf 1
// CHECK-NEXT: main;leaf 1
// CHECK-NEXT: main;name 0;leaf 2
// CHECK-NEXT: main;name 1;leaf 2
// CHECK-NEXT: main;second;leaf 1
// CHECK-NEXT: main;step;inner;leaf 1000
// CHECK-NEXT: main;step;leaf 1000
// CHECK-NEXT: main;timer;leaf 3

// RUN: cygnet report --regions run.cygprof | FileCheck %s --check-prefix=TABLE
// TABLE:      entries total p50 p99 max {{.*}} region
// TABLE-NEXT: 1 {{.*}} nap
// TABLE:      1000 {{.*}} step

// RUN: cygnet report --flat --per=step run.cygprof | grep -E '^ +1 .* step$'
// RUN: env CYGNET_TIME=off ./app && %{figures} run.cygprof 'region("step")["entries"] == 1000' 'region("step")["p50_ns"] is None'
// clang-format on

#include "spin.h"
#include <cygnet/cygnet.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

void *volatile Block;

OUT void leaf() { KEEP(); }
OUT void fail() { throw 1; }

OUT void tic(const char *Name) { cygnet_region_begin(Name); }
struct Timer {
  OUT explicit Timer(const char *Name) { tic(Name); }
  OUT ~Timer() { cygnet_region_end(); }
};

OUT void nextPhase(const char *Name) {
  cygnet_region_end();
  cygnet_region_begin(Name);
}

OUT void catching() {
  try {
    CYGNET_REGION("guarded");
    try {
      fail();
    } catch (int) {
      leaf();
    }
    leaf();
    fail();
  } catch (int) {
    leaf();
  }
}

int main() {
  for (int I = 0; I < 1000; ++I) {
    CYGNET_REGION("step");
    leaf();
    CYGNET_REGION("inner");
    leaf();
  }
  for (int I = 0; I < 4; ++I) {
    char Name[16];
    snprintf(Name, sizeof(Name), "name %d", I % 2);
    cygnet_region_begin(Name);
    Name[0] = 0;
    leaf();
    cygnet_region_end();
  }
  for (int I = 0; I < 3; ++I) {
    Timer Scope("timer");
    Block = malloc(100);
    leaf();
  }
  cygnet_region_begin("first");
  leaf();
  nextPhase("second");
  leaf();
  cygnet_region_end();
  catching();
  leaf();
  CYGNET_REGION("nap");
  usleep(20000);
}
