// libc and libstdc++ keep buffers, locales and time zones until the end. Those
// are no leaks. The program's own are, though one lies next to the allocator's
// free space, and though a buffer has a stale pointer to another.

// The locale files must be those of the glibc that runs.
// REQUIRES: system-libc
// RUN: %{scratch} && export CYGNET_PROFILE_FILE=run.cygprof CYGNET_HEAP=on
// RUN: cygnet cc clang++ -O1 %s -o app
// RUN: for ending in "" quickly; do ./app $ending > /dev/null && %{figures} --library run.cygprof \
// RUN:   'beneath("leak", "live_bytes") == 48' 'beneath("open_files", "live_bytes") > 10 * 200' \
// RUN:   'live_bytes == 48 + beneath("open_files", "live_bytes")' 'peak_bytes > 50000' || exit; done

#include <clocale>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <iostream>
#include <unistd.h>

void *volatile Last;

__attribute__((noinline)) void leak() { Last = std::malloc(24); }

__attribute__((noinline)) void open_files() {
  for (int I = 0; I < 10; ++I)
    std::fopen("/dev/null", "r");
}

int main(int Argc, char **) {
  leak();
  auto *Stale = static_cast<void *volatile *>(std::malloc(BUFSIZ));
  for (size_t I = 0; I < BUFSIZ / sizeof(void *); ++I)
    Stale[I] = Last;
  std::free(const_cast<void **>(Stale));
  std::puts("a line");
  std::setlocale(LC_ALL, "C.UTF-8");
  std::mbstowcs(nullptr, "text", 0);
  open_files();
  std::time_t Now = std::time(nullptr);
  std::localtime(&Now);
  setenv("NAME", "value", 1);
  std::ios::sync_with_stdio(false);
  std::cout << 1.5 << std::endl;
  leak();
  if (Argc > 1)
    _exit(0);
}
