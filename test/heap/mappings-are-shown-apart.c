// Anonymous mappings are followed through partial unmapping, remapping and
// replacement. They are no part of the heap, and a file's mapping is neither.

// RUN: %{scratch} && export CYGNET_PROFILE_FILE=run.cygprof CYGNET_HEAP=on
// RUN: cygnet cc clang -O1 %s -o app && ./app
// RUN: %{figures} --library run.cygprof 'peak_bytes == 0' 'mapped_bytes == (7 + 30 + 500) << 16' \
// RUN:   'beneath("with_holes", "mapped_bytes") == 7 << 16' 'beneath("grown", "mapped_bytes") == 30 << 16'
// RUN: cygnet report --heap run.cygprof | FileCheck %s
// CHECK:      Anonymous mappings, which are not in the heap:
// CHECK-NEXT: most {{.*}} mapped  path
// CHECK-NEXT: 65.5MB {{.*}} 32.8MB  many < main
// CHECK-NEXT:  2.0MB {{.*}}  2.0MB  grown < main

#define _GNU_SOURCE
#include <fcntl.h>
#include <stddef.h>
#include <sys/mman.h>

#define PAGE ((size_t)1 << 16)
#define MAP(Pages)                                                             \
  mmap(NULL, (Pages) * PAGE, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)

__attribute__((noinline)) void with_holes(int File) {
  char *Start = MAP(10);
  munmap(Start + 3 * PAGE, 2 * PAGE);
  munmap(Start + 1, PAGE);
  mmap(Start + 9 * PAGE, PAGE, PROT_READ, MAP_PRIVATE | MAP_FIXED, File, 0);
}

__attribute__((noinline)) void grown(void) {
  mremap(MAP(1), PAGE, 30 * PAGE, MREMAP_MAYMOVE);
}

__attribute__((noinline)) void many(void) {
  static char *Starts[1000];
  for (int I = 0; I < 1000; ++I)
    Starts[I] = MAP(1);
  for (int I = 0; I < 500; ++I)
    munmap(Starts[I * 7 % 1000], PAGE);
}

int main(int Argc, char **Argv) {
  with_holes(open(Argv[0], O_RDONLY));
  grown();
  many();
}
