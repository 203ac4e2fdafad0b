// Ends, forks or makes threads as its argument says.
#include "spin.h"
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

static pthread_key_t Key;

OUT void work(void) { KEEP(); }
OUT void inChild(void) { KEEP(); }
OUT void cleanUp(void *Value) { work(); }
OUT void *brief(void *Value) {
  pthread_setspecific(Key, &Key);
  return work(), Value;
}
OUT void *churn(void *Value) {
  for (pthread_t Thread;; pthread_join(Thread, 0))
    pthread_create(&Thread, 0, brief, 0);
}
OUT void *outlive(void *Value) { return usleep(20000), work(), Value; }
OUT void *leave(void *Value) { work(), exit(0); }

int main(int Count, char **Arguments) {
  const char *Mode = Arguments[1];
  pthread_t Threads[10];
  work();
  if (!strcmp(Mode, "threads")) {
    pthread_key_create(&Key, cleanUp);
    for (int Round = 0; Round < 100; ++Round) {
      for (int I = 0; I < 10; ++I)
        pthread_create(&Threads[I], 0, brief, 0);
      for (int I = 0; I < 10; ++I)
        pthread_join(Threads[I], 0);
    }
  } else if (!strcmp(Mode, "outlive")) {
    pthread_create(Threads, 0, outlive, 0);
    pthread_exit(0);
  } else if (!strcmp(Mode, "leave")) {
    pthread_create(Threads, 0, leave, 0);
    pause();
  } else if (!strcmp(Mode, "fork")) {
    if (!fork())
      inChild(), _exit(0);
    if (!vfork())
      _exit(0);
    while (wait(0) > 0)
      work();
  } else if (!strcmp(Mode, "busy-forks")) {
    pthread_key_create(&Key, cleanUp);
    pthread_create(Threads, 0, churn, 0);
    for (int Round = 0, Status; Round < 20; ++Round) {
      if (!fork())
        inChild(), _exit(0);
      if (wait(&Status) < 0 || Status)
        return 1;
    }
  } else if (!strcmp(Mode, "exec")) {
    execl("/no/such/program", "", NULL);
    work();
    execl(Arguments[0], Arguments[0], "alone", NULL);
  } else if (!strcmp(Mode, "raw-exit")) {
    syscall(SYS_exit, 7);
  } else if (!strcmp(Mode, "slow")) {
    sleep(1);
  } else {
    close(0);
    usleep(30000);
    // glibc has this flag from 2.32 on.
    extern char __libc_single_threaded __attribute__((weak));
    return (&__libc_single_threaded && !__libc_single_threaded) || dup(1) != 0;
  }
}
