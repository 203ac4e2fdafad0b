// stress SEED: threads make random calls while signals, forks, dlopen, saves,
// mutexes and OpenMP regions go on. It prints how often it has called `leaf`.
#define _GNU_SOURCE
#include "spin.h"
#include <cygnet/cygnet.h>
#include <dlfcn.h>
#include <errno.h>
#include <omp.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { Threads = 4, Generations = 4, Steps = 600 };

/// Children share this.
static atomic_long *Made;

// Relaxed counting does not order the threads, and so hides no race.
OUT void leaf(void) {
  atomic_fetch_add_explicit(Made, 1, memory_order_relaxed);
}

/// The observer finds this path through the lock, when it looks at a waiter.
OUT static void inLock(void) {
  static pthread_mutex_t Contended = PTHREAD_MUTEX_INITIALIZER;
  pthread_mutex_lock(&Contended);
  usleep(3000);
  pthread_mutex_unlock(&Contended);
}

// A signal handler starts at a depth of 2, and so takes no lock.
static void (*const Branches[6])(unsigned *Seed, int Depth);
#define BRANCH(Name)                                                           \
  OUT static void Name(unsigned *Seed, int Depth) {                            \
    leaf();                                                                    \
    if (Depth == 3 && rand_r(Seed) % 100 == 0)                                 \
      inLock();                                                                \
    for (int Calls = Depth ? rand_r(Seed) % 4 : 0; Calls--;)                   \
      Branches[rand_r(Seed) % 6](Seed, Depth - 1);                             \
  }
BRANCH(a)
BRANCH(b)
BRANCH(c)
BRANCH(d)
BRANCH(e)
BRANCH(f)
static void (*const Branches[6])(unsigned *, int) = {a, b, c, d, e, f};

OUT static void onSignal(int Signal) {
  unsigned Seed = Signal;
  b(&Seed, 2);
}

/// A sanitizer's locks do not survive a fork during dlopen.
static pthread_mutex_t Loading = PTHREAD_MUTEX_INITIALIZER;

OUT static void inChild(void) {
  pthread_mutex_lock(&Loading);
  pid_t Child = fork();
  pthread_mutex_unlock(&Loading);
  for (int I = 0; !Child && I < 1000; ++I)
    leaf();
  if (!Child)
    _exit(0);
  int Status = 1;
  while (waitpid(Child, &Status, 0) < 0 && errno == EINTR)
    continue;
  if (Status)
    fprintf(stderr, "a child ended with status %#x\n", Status), abort();
}

OUT static void inPlugin(void) {
  pthread_mutex_lock(&Loading);
  void *Plugin = dlopen("./plugin.so", RTLD_NOW);
  ((void (*)(void (*)(void)))dlsym(Plugin, "callBack"))(leaf);
  dlclose(Plugin);
  pthread_mutex_unlock(&Loading);
}

OUT static void *work(void *Opaque) {
  unsigned Seed = (unsigned long)Opaque;
  for (int Step = 0; Step < Steps; ++Step) {
    switch (rand_r(&Seed) % 500) {
    case 0:
      inChild();
      break;
    case 1 ... 3:
      inPlugin();
      break;
    case 4:
      cygnet_write(NULL);
      break;
    case 5:
      cygnet_write("snapshot.cygprof");
      break;
    case 6:
      prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
      break;
    case 7 ... 12:
      usleep(500);
      break;
    default:
      a(&Seed, 4);
    }
  }
  return NULL;
}

OUT static void inRegion(unsigned Seed) {
  static omp_lock_t Lock;
  omp_init_lock(&Lock);
#pragma omp parallel num_threads(3)
  for (int I = 0; I < 5; ++I) {
    unsigned Own = I;
    omp_set_lock(&Lock);
    c(&Own, 4);
    omp_unset_lock(&Lock);
#pragma omp task
    leaf();
  }
  omp_destroy_lock(&Lock);
}

int main(int Count, char **Words) {
  unsigned Seed = atoi(Words[1]);
  Made = mmap(NULL, sizeof(*Made), PROT_READ | PROT_WRITE,
              MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  signal(SIGUSR1, onSignal);
  for (int Generation = 0; Generation < Generations; ++Generation) {
    pthread_t Workers[Threads];
    for (int I = 0; I < Threads; ++I)
      pthread_create(&Workers[I], NULL, work, (void *)(long)rand_r(&Seed));
    for (int I = 0; I < 100; ++I) {
      pthread_kill(Workers[rand_r(&Seed) % Threads], SIGUSR1);
      usleep(200);
    }
    for (int I = 0; I < Threads; ++I)
      pthread_join(Workers[I], NULL);
    // From the middle on, the saves go to a held file.
    if (Generation == Generations / 2)
      setgid(getgid());
  }
  // libomp does not survive a fork that comes during a region.
  for (int I = 0; I < 30; ++I)
    inRegion(I), cygnet_write(NULL);
  printf("%ld\n", atomic_load(Made));
}
