// A server that has given up its rights forks a child for each request. Every
// call of every child is counted, also of those that are killed, and the file
// does not grow with their number.

// clang-format off
// REQUIRES: root
// RUN: %{scratch} && chmod 755 . && mkdir jail && cygnet cc clang -O2 %s -o app
// RUN: for mode in setuid chroot; do \
// RUN:   rm -f *.cygprof && ./app $mode 3000 && \
// RUN:   %{figures} . 'count("serve") == 3000' 'count("step") == 30000' '"summed_children" in caveats' '"incomplete" not in caveats' && \
// RUN:   test $(du -k *.cygprof | cut -f1) -lt 4000 || exit 1; \
// RUN: done

// That holds under limits on addresses and on the size of files.
// RUN: rm *.cygprof && (ulimit -v 2000000 -f 10000000 && ./app chroot 300)
// RUN: %{figures} . 'count("step") == 3000' '"incomplete" not in caveats'

// A few children stay apart, and the server itself may be killed.
// RUN: rm *.cygprof && not --crash ./app chroot 20 kill
// RUN: %{figures} . 'count("serve") == 20' 'len(processes) == 21' '"summed_children" not in caveats' '"incomplete" not in caveats'
// RUN: find jail -type f | count 0
// clang-format on

#include "spin.h"
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

OUT void step(void) { KEEP(); }

OUT void serve(int Request) {
  for (int I = 0; I < 10; ++I)
    step();
  if (Request % 3 == 0)
    raise(SIGKILL);
  Request % 3 == 1 ? exit(0) : _exit(0);
}

int main(int Count, char **Words) {
  enum { Nobody = 65534, AtOnce = 20 };
  if ((!strcmp(Words[1], "chroot") && (chroot("jail") || chdir("/"))) ||
      setgid(Nobody) || setuid(Nobody))
    return 1;
  for (int Request = 0; Request < atoi(Words[2]); ++Request) {
    if (Request >= AtOnce)
      wait(NULL);
    if (!fork())
      serve(Request);
  }
  while (wait(NULL) > 0)
    continue;
  if (Count > 3)
    raise(SIGKILL);
}
