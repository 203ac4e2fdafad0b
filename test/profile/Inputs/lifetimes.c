// Ends, forks or makes threads as its argument says.
#include "spin.h"
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/single_threaded.h>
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
OUT void *outlive(void *Value) { return usleep(20000), work(), Value; }
OUT void *leave(void *Value) { work(), exit(0); }

int main(int Count, char **Arguments) {
  const char *What = Arguments[1];
  pthread_t Threads[10];
  work();
  if (!strcmp(What, "threads")) {
    pthread_key_create(&Key, cleanUp);
    for (int Round = 0; Round < 100; ++Round) {
      for (int I = 0; I < 10; ++I)
        pthread_create(&Threads[I], 0, brief, 0);
      for (int I = 0; I < 10; ++I)
        pthread_join(Threads[I], 0);
    }
  } else if (!strcmp(What, "outlive")) {
    pthread_create(Threads, 0, outlive, 0);
    pthread_exit(0);
  } else if (!strcmp(What, "leave")) {
    pthread_create(Threads, 0, leave, 0);
    pause();
  } else if (!strcmp(What, "fork")) {
    if (!fork())
      inChild(), _exit(0);
    if (!vfork())
      _exit(0);
    while (wait(0) > 0)
      work();
  } else if (!strcmp(What, "exec")) {
    execl("/no/such/program", "", NULL);
    work();
    execl(Arguments[0], Arguments[0], "alone", NULL);
  } else if (!strcmp(What, "slow")) {
    sleep(1);
  } else {
    // The sampler is no thread to libc, and has none of the program's files.
    close(0);
    usleep(30000);
    return !__libc_single_threaded || dup(1) != 0;
  }
}
