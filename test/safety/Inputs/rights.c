// rights MODE: serves 50 requests, gives something up, and serves 50 more. The
// calls that give it up are in confine.c, which Cygnet does not compile.
#define _GNU_SOURCE
#include "spin.h"
#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

int confine(const char *Mode);

OUT void request(void) { KEEP(); }
OUT void nap(void) { usleep(2000), KEEP(); }
OUT void serve(void) {
  for (int I = 0; I < 50; ++I)
    request(), nap();
}
OUT void inChild(void) { KEEP(); }

/// Prints the lines about ids of each thread.
OUT static void showThreads(void) {
  DIR *Tasks = opendir("/proc/self/task");
  for (struct dirent *Task; (Task = readdir(Tasks));) {
    char Line[300];
    snprintf(Line, sizeof(Line), "/proc/self/task/%s/status", Task->d_name);
    FILE *Status = Task->d_name[0] == '.' ? NULL : fopen(Line, "r");
    while (Status && fgets(Line, sizeof(Line), Status))
      if (strstr(Line, "Uid:") || strstr(Line, "Groups:") ||
          strstr(Line, "Gid:") == Line || strstr(Line, "CapEff:"))
        fputs(Line, stdout);
  }
}

int main(int Count, char **Words) {
  serve();
  if (confine(Words[1]))
    return perror(Words[1]), 1;
  serve();
  for (int I = 2; I < Count; ++I) {
    if (!strcmp(Words[I], "spin"))
      SPIN_MS(2200);
    if (!strcmp(Words[I], "show"))
      showThreads();
    if (!strcmp(Words[I], "kill"))
      usleep(300000), raise(SIGKILL);
    if (!strcmp(Words[I], "descriptor"))
      printf("%d\n", dup(0));
    for (int Child = 0; !strcmp(Words[I], "fork") && Child < 30; ++Child)
      if (fork() ? wait(NULL) < 0 : (inChild(), 1))
        _exit(0);
  }
}
