// Programs whose true times are known, as witnesses for the profile's.
//
// - fixed-work rounds CPU_MS WORK_US SLEEP_US: `first` has a fifth of the work.
// - fixed-work frames MS RATE user|system: the same in RATE frames a second, by
//   computing or by system calls. It prints the CPU time of all frames.
// - fixed-work zeros CPU_MS: prints the share of `readZeros`.
// - fixed-work naps MS NAP_US: prints the share of `shortNap` in all sleep.
// - fixed-work threads MS: prints each thread's clocks.
// - fixed-work sleep MS THREADS NAP_MS: only sleeps.

#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#define INLINE __attribute__((always_inline)) static inline
#define OUT_OF_LINE __attribute__((noinline, aligned(64)))

INLINE long readNs(clockid_t Clock) {
  struct timespec Now;
  clock_gettime(Clock, &Now);
  return Now.tv_sec * 1000000000L + Now.tv_nsec;
}

// Each step waits for the one before, so its time does not depend on where the
// loop lies in memory.
INLINE void work(long Steps) {
  for (unsigned long Value = 1; Steps--;) {
    Value *= Value;
    __asm__ volatile("" : "+r"(Value));
  }
}

/// If this file is open, a step is one read of it.
static int Zeros = -1;

INLINE void takeSteps(long Steps) {
  static char Buffer[1 << 16];
  if (Zeros < 0)
    work(Steps);
  while (Zeros >= 0 && Steps--)
    if (read(Zeros, Buffer, sizeof Buffer) != sizeof Buffer)
      abort();
}

OUT_OF_LINE void first(long Steps) { takeSteps(Steps); }
OUT_OF_LINE void second(long Steps) { takeSteps(Steps); }
OUT_OF_LINE void rest(long Microseconds) { usleep(Microseconds); }

OUT_OF_LINE long stepsPerMillisecond(void) {
  long Start = readNs(CLOCK_THREAD_CPUTIME_ID);
  long Steps = Zeros < 0 ? 20000000 : 5000;
  takeSteps(Steps);
  return Steps * 1000000L / (readNs(CLOCK_THREAD_CPUTIME_ID) - Start);
}

OUT_OF_LINE void readZeros(int File) {
  static char Buffer[1 << 18];
  for (int I = 0; I < 1000; ++I)
    if (read(File, Buffer, sizeof Buffer) != sizeof Buffer)
      abort();
}

static void runRounds(long CpuMs, long WorkUs, long SleepUs) {
  long Fifth = stepsPerMillisecond() * WorkUs / 5000;
  for (long Round = CpuMs * 1000 / WorkUs; Round--;) {
    first(Fifth);
    second(4 * Fifth);
    rest(SleepUs);
  }
}

/// A frame starts by the clock, and works for 30% of its time.
static void runFrames(long Ms, long Rate) {
  long Fifth = stepsPerMillisecond() * 60 / Rate;
  long DueNs = readNs(CLOCK_MONOTONIC), Start = readNs(CLOCK_THREAD_CPUTIME_ID);
  for (long Frame = Ms * Rate / 1000; Frame--;) {
    first(Fifth);
    second(4 * Fifth);
    DueNs += 1000000000 / Rate;
    struct timespec Due = {DueNs / 1000000000, DueNs % 1000000000};
    clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &Due, NULL);
  }
  printf("%ld\n", readNs(CLOCK_THREAD_CPUTIME_ID) - Start);
}

static void runZeros(long CpuMs) {
  int File = open("/dev/zero", O_RDONLY);
  long Steps = 7 * stepsPerMillisecond(), ReadingNs = 0, AllNs = 0;
  while (AllNs < CpuMs * 1000000) {
    long Start = readNs(CLOCK_THREAD_CPUTIME_ID);
    readZeros(File);
    ReadingNs += readNs(CLOCK_THREAD_CPUTIME_ID) - Start;
    first(Steps);
    AllNs += readNs(CLOCK_THREAD_CPUTIME_ID) - Start;
  }
  printf("%f\n", 100.0 * ReadingNs / AllNs);
}

INLINE long timeSleep(long Microseconds) {
  long Start = readNs(CLOCK_MONOTONIC);
  usleep(Microseconds);
  return readNs(CLOCK_MONOTONIC) - Start;
}

OUT_OF_LINE long shortNap(long Microseconds) { return timeSleep(Microseconds); }
OUT_OF_LINE long longNap(void) { return timeSleep(2000); }

static void runNaps(long SleepMs, long NapUs) {
  // The default slack would add 50 microseconds to each nap.
  prctl(PR_SET_TIMERSLACK, 1);
  long Steps = stepsPerMillisecond() / 10, ShortNs = 0, LongNs = 0;
  while (ShortNs + LongNs < SleepMs * 1000000) {
    for (int Nap = 0; Nap < 20; ++Nap) {
      first(Steps);
      ShortNs += shortNap(NapUs);
    }
    first(Steps);
    LongNs += longNap();
  }
  printf("%f\n", 100.0 * ShortNs / (ShortNs + LongNs));
}

static long LengthMs, NapMs;

OUT_OF_LINE void *timeItself(void *WorkPercent) {
  long Start = readNs(CLOCK_MONOTONIC);
  runRounds(LengthMs * (long)WorkPercent / 100, 100 * (long)WorkPercent,
            100 * (100 - (long)WorkPercent));
  printf("{\"tid\": %ld, \"cpu_ns\": %ld, \"wall_ns\": %ld}\n",
         syscall(SYS_gettid), readNs(CLOCK_THREAD_CPUTIME_ID),
         readNs(CLOCK_MONOTONIC) - Start);
  return NULL;
}

OUT_OF_LINE void *nap(void *Unused) {
  for (long SleptMs = 0; SleptMs < LengthMs; SleptMs += NapMs)
    rest(1000 * NapMs);
  return Unused;
}

/// Runs the last of the threads as the main thread.
static void runThreads(long Count, void *(*Run)(void *)) {
  pthread_t Threads[Count];
  for (long I = 1; I < Count; ++I)
    pthread_create(&Threads[I], NULL, Run, (void *)(100 * I / Count));
  if (Run == nap)
    nap(NULL);
  for (long I = 1; I < Count; ++I)
    pthread_join(Threads[I], NULL);
}

int main(int Count, char **Arguments) {
  if (Count < 3)
    return 2;
  const char *Mode = Arguments[1];
  LengthMs = atol(Arguments[2]);
  if (!strcmp(Mode, "rounds") && Count == 5) {
    runRounds(LengthMs, atol(Arguments[3]), atol(Arguments[4]));
  } else if (!strcmp(Mode, "frames") && Count == 5) {
    if (!strcmp(Arguments[4], "system"))
      Zeros = open("/dev/zero", O_RDONLY);
    runFrames(LengthMs, atol(Arguments[3]));
  } else if (!strcmp(Mode, "zeros")) {
    runZeros(LengthMs);
  } else if (!strcmp(Mode, "naps") && Count == 4) {
    runNaps(LengthMs, atol(Arguments[3]));
  } else if (!strcmp(Mode, "threads")) {
    runThreads(5, timeItself);
  } else if (!strcmp(Mode, "sleep") && Count == 5) {
    NapMs = atol(Arguments[4]);
    runThreads(atol(Arguments[3]), nap);
  } else {
    return 2;
  }
}
