// The program makes random calls of each allocator, and keeps its own books. On
// one thread, each path's bytes at the peak and at the end equal those. Where
// four threads free each other's blocks, the bytes at the end are still exact,
// and the peak is within 64 KiB for each thread.

// RUN: %{scratch} && export CYGNET_PROFILE_FILE=run.cygprof CYGNET_HEAP=on
// RUN: cygnet cc clang -O1 -pthread %s -o app
// RUN: for seed in 1 2 3; do ./app 1 $seed > claims.txt && \
// RUN:   %{figures} --library run.cygprof "$(cat claims.txt)" || exit; done
// RUN: ./app 4 4 > claims.txt && %{figures} --library run.cygprof "$(cat claims.txt)"

#define _GNU_SOURCE
#include <malloc.h>
#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { SlotCount = 3000, OwnerCount = 3 };

static struct {
  void *Start;
  long Bytes;
  int Owner;
} Slots[SlotCount];
static long Live[OwnerCount], AtPeak[OwnerCount], Peak;
static pthread_mutex_t Books = PTHREAD_MUTEX_INITIALIZER;

__attribute__((noinline)) void *plain(long Bytes) {
  return Bytes % 2 ? malloc(Bytes) : calloc(2, Bytes / 2);
}

__attribute__((noinline)) void *aligned(long Bytes) {
  void *Start = NULL;
  if (Bytes % 2)
    return memalign(256, Bytes);
  return posix_memalign(&Start, 64, Bytes) ? NULL : Start;
}

__attribute__((noinline)) void *resized(void *Old, long Bytes) {
  // A call that fails leaves the block as it was.
  void *volatile Refused = realloc(Old, PTRDIFF_MAX);
  return Refused     ? NULL
         : Bytes % 2 ? realloc(Old, Bytes)
                     : reallocarray(Old, 2, Bytes / 2);
}

static void step(void) {
  typeof(&Slots[0]) Slot = &Slots[random() % SlotCount];
  int Owner = random() % (OwnerCount + 1);
  long Bytes = random() % (4L << random() % 17);
  Live[Slot->Owner] -= Slot->Bytes;
  if (Owner != 2)
    free(Slot->Start);
  Slot->Start = Owner == 0   ? plain(Bytes)
                : Owner == 1 ? aligned(Bytes)
                : Owner == 2 ? resized(Slot->Start, Bytes)
                             : NULL;
  Slot->Owner = Owner % OwnerCount;
  Live[Slot->Owner] += Slot->Bytes = Slot->Start ? Bytes : 0;
  if (Live[0] + Live[1] + Live[2] <= Peak)
    return;
  Peak = Live[0] + Live[1] + Live[2];
  for (int I = 0; I < OwnerCount; ++I)
    AtPeak[I] = Live[I];
}

static void *run(void *Unused) {
  for (int I = 0; I < 50000; ++I) {
    pthread_mutex_lock(&Books);
    step();
    pthread_mutex_unlock(&Books);
  }
  return Unused;
}

int main(int Argc, char **Argv) {
  static const char *Names[] = {"plain", "aligned", "resized"};
  int ThreadCount = atoi(Argv[1]);
  pthread_t Threads[4];
  srandom(atoi(Argv[2]));
  for (int I = 1; I < ThreadCount; ++I)
    pthread_create(&Threads[I], NULL, run, NULL);
  run(NULL);
  for (int I = 1; I < ThreadCount; ++I)
    pthread_join(Threads[I], NULL);
  // The buffer of this output must not make a new peak.
  setvbuf(stdout, NULL, _IONBF, 0);
  for (int I = 0; I < OwnerCount; ++I) {
    printf("beneath('%s', 'live_bytes') == %ld and ", Names[I], Live[I]);
    if (ThreadCount == 1)
      printf("beneath('%s', 'peak_bytes') == %ld and ", Names[I], AtPeak[I]);
  }
  printf("abs(peak_bytes - %ld) <= %d\n", Peak,
         ThreadCount == 1 ? 0 : ThreadCount << 16);
}
