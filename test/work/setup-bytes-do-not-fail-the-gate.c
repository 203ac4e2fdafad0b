// Under --per, what a benchmark allocates once does not fail a run with fewer
// iterations. An allocation in each iteration does.

// RUN: %{scratch} && cygnet cc clang -O1 %s -o app
// RUN: env CYGNET_PROFILE_FILE=old.cygprof ./app 10000
// RUN: env CYGNET_PROFILE_FILE=fewer.cygprof ./app 7001
// RUN: env CYGNET_PROFILE_FILE=worse.cygprof ./app 7001 allocate
// RUN: cygnet diff --fail-over=2 --per=step old.cygprof fewer.cygprof | grep '^Passed'
// RUN: not cygnet diff --fail-over=2 --per=step old.cygprof worse.cygprof | grep '^Failed: the bytes allocated'

#include <stdlib.h>

void *volatile Block;

__attribute__((noinline)) void step(int Allocates) {
  Block = Allocates ? malloc(8) : NULL;
}

int main(int Argc, char **Argv) {
  Block = malloc(200000);
  for (int Left = atoi(Argv[1]); Left; --Left)
    step(Argc > 2);
}
