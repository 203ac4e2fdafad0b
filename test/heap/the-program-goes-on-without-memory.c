// At CYGNET_MAX_MEMORY, or when the system refuses memory, the program goes on
// and the profile says what is partial. The default limit does not apply to the
// table of blocks.

// RUN: %{scratch} && export CYGNET_PROFILE_FILE=run.cygprof CYGNET_HEAP=on
// RUN: cygnet cc clang -O1 %s -o app && ./app
// RUN: %{figures} --library run.cygprof 'peak_bytes == 50000000 and live_bytes == 0' \
// RUN:   '"blocks_lost" not in caveats'
// DEFINE: %{partial} = %{figures} --library run.cygprof '"blocks_lost" in caveats' \
// DEFINE:   '0 < peak_bytes < 50000000 and live_bytes == 0 and allocated_bytes == 50000000'
// RUN: env CYGNET_MAX_MEMORY=2M ./app && %{partial}
// RUN: ./app refuse && %{partial}
// RUN: cygnet report --heap run.cygprof | grep '^Note: The peak, the live bytes and the mappings are partial'

#include <malloc.h>
#include <stdlib.h>
#include <sys/resource.h>

static void *volatile Blocks[100000];

int main(int Argc, char **Argv) {
  // The first block brings all the addresses that the others need.
  mallopt(M_TOP_PAD, 64 << 20);
  mallopt(M_TRIM_THRESHOLD, 128 << 20);
  for (int I = 0; I < 100000; ++I) {
    if (!(Blocks[I] = malloc(500)))
      return 1;
    if (I == 1000 && Argc > 1)
      setrlimit(RLIMIT_DATA, &(struct rlimit){1 << 20, 1 << 20});
  }
  for (int I = 0; I < 100000; ++I)
    free(Blocks[I]);
}
