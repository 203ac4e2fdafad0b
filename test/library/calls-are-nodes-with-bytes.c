// A call into a library is a node beneath the path that made it, with its
// count, time and bytes. An export has these nodes only with --library.

// RUN: %{scratch}
// RUN: cygnet cc clang -O0 %s -o unoptimised
// RUN: cygnet cc clang -O2 %s -o optimised
// RUN: cygnet cc clang -O2 -D_FORTIFY_SOURCE=2 -D_FILE_OFFSET_BITS=64 %s -o fortified
// RUN: env CYGNET_PROFILE_FILE=0.cygprof ./unoptimised
// RUN: env CYGNET_PROFILE_FILE=2.cygprof ./optimised
// RUN: env CYGNET_PROFILE_FILE=f.cygprof ./fortified
// RUN: %{paths} --library 0.cygprof | sort | FileCheck %s --match-full-lines
// RUN: %{paths} --library 2.cygprof | sort | FileCheck %s --match-full-lines
// RUN: %{paths} --library f.cygprof | sort | FileCheck %s --match-full-lines

// CHECK:      main 1
// CHECK-NEXT: main;allocate 1
// CHECK-NEXT: main;allocate;calloc 1000
// CHECK-NEXT: main;allocate;free 2000
// CHECK-NEXT: main;allocate;malloc 1000
// CHECK-NEXT: main;allocate;realloc 1000
// CHECK-NEXT: main;copy 1
// CHECK-NEXT: main;copy;close 1
// CHECK-NEXT: main;copy;open 2
// CHECK-NEXT: main;copy;read 3
// CHECK-NEXT: main;copy;umask 1
// CHECK-NEXT: main;free 1
// CHECK-NEXT: main;malloc 1
// CHECK-NEXT: main;rest 1
// CHECK-NEXT: main;rest;usleep 1
// CHECK-EMPTY:

// RUN: %{figures} --library 0.cygprof 'bytes("malloc") == 499500 + 7'
// RUN: %{figures} --library 2.cygprof 'bytes("malloc") == 499500 + 7' \
// RUN:   'bytes("calloc") == 24000' 'bytes("realloc") == 64000' 'bytes("free") == 0' \
// RUN:   'path("main;malloc")["bytes"] == 7' 'off_cpu("usleep") > 180' 'wall("rest") < 20' \
// RUN:   'function("usleep")["kind"] == function("malloc")["kind"] == "library"' \
// RUN:   'function("usleep")["wait"] and not function("malloc")["wait"]'

// RUN: %{paths} 2.cygprof | sort | FileCheck %s --match-full-lines --check-prefix=PLAIN
// PLAIN:      main 1
// PLAIN-NEXT: main;allocate 1
// PLAIN-NEXT: main;copy 1
// PLAIN-NEXT: main;rest 1
// PLAIN-EMPTY:
// RUN: %{figures} 2.cygprof 'wall("rest") > 180' 'calls == 4' \
// RUN:   'all(row["kind"] != "library" for row in functions)'

// RUN: cygnet report --columns=all --library 2.cygprof | FileCheck %s --check-prefix=REPORT
// REPORT: waiting in libraries
// REPORT: calls self self% cpu off_cpu bytes function
// REPORT-NEXT: {{^ *}}1 {{.*}} - usleep
// REPORT: {{^ *}}1001 {{.*}} 499507 malloc

#include "spin.h"
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

void *volatile Block;
volatile size_t Length = 8;

OUT void allocate(void) {
  for (int I = 0; I < 1000; ++I) {
    Block = malloc(I);
    Block = realloc(Block, 64);
    free(Block);
    Block = calloc(3, 8);
    free(Block);
  }
}

// The mode is a variable argument, and errno must come through.
OUT int copy(void) {
  char Bytes[8];
  umask(0);
  int File = open("made", O_RDWR | O_CREAT, 0641), Read = 0;
  for (int I = 0; I < 3; ++I)
    Read += read(File, Bytes, Length);
  close(File);
  return Read || open("missing/file", O_RDONLY) != -1 || errno != ENOENT;
}
// RUN: stat -c %%a made | grep -x 641

OUT void rest(void) {
  usleep(200000);
  KEEP();
}

int main(void) {
  Block = malloc(7);
  free(Block);
  allocate();
  rest();
  return copy();
}
