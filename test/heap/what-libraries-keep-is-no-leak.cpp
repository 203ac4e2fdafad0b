// libc and libstdc++ keep buffers, locales and time zones until the end. Those
// are no leaks. The program's own are, though one lies next to the allocator's
// free space, though a buffer has a stale pointer to another, and though a key
// or a variable leads to others.

// clang-format off
// RUN: %{scratch} && export CYGNET_PROFILE_FILE=run.cygprof CYGNET_HEAP=on
// DEFINE: %{only-its-own} = %{figures} --library run.cygprof 'peak_bytes > 50000' \
// DEFINE:   'beneath("leak", "live_bytes") == 72' 'beneath("open_files", "live_bytes") > 10 * 200' \
// DEFINE:   'beneath("main", "live_bytes") == 72 + beneath("open_files", "live_bytes")'
// RUN: for flags in "" -static-libstdc++ -static "-static -fuse-ld=lld" "-static-pie -flto -fuse-ld=lld"; do \
// RUN:   cygnet cc clang++ -O1 -pthread $flags %s -o app && \
// RUN:   ./app > /dev/null && %{only-its-own} 'live_bytes == beneath("main", "live_bytes")' && \
// RUN:   ./app quickly > /dev/null && %{only-its-own} || exit; \
// RUN: done

// A shared libstdc++ leaves nothing outside `main` after `_exit` either.
// RUN: cygnet cc clang++ -O1 -pthread %s -o app && ./app quickly > /dev/null
// RUN: %{only-its-own} 'live_bytes == beneath("main", "live_bytes")'
// clang-format on

#include <clocale>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <iostream>
#include <pthread.h>
#include <thread>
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
  std::puts(std::strerror(9999));
  std::setlocale(LC_ALL, "C.UTF-8");
  std::mbstowcs(nullptr, "text", 0);
  open_files();
  setenv("TZ", "Europe/Berlin", 1);
  std::time_t Now = std::time(nullptr);
  std::localtime(&Now);
  for (char Value[] = "a"; *Value <= 'z'; ++*Value)
    setenv("NAME", Value, 1);
  std::ios::sync_with_stdio(false);
  std::cout << 1.5 << std::endl;
  std::locale::global(std::locale("C.UTF-8"));
  std::thread([] {}).join();
  pthread_key_t Key;
  for (int I = 0; I < 40; ++I)
    pthread_key_create(&Key, nullptr);
  leak();
  pthread_setspecific(Key, Last);
  leak();
  if (Argc > 1)
    _exit(0);
}
