// Mutexes that only cost time are skipped by one rule, in either syntax of
// lists. They stay if threads wait for them, however many other threads are
// idle.

// RUN: %{scratch} && export CYGNET_PROFILE_FILE=run.cygprof
// RUN: echo '#!special-case-list-v1' > regex.list && touch glob.list
// RUN: for library in "" %if libcxx %{ "%{libcxx}" %}; do \
// RUN:   cygnet cc clang++ -O2 %s $library -o app && ./app && \
// RUN:   %{paths} --library | grep -c '\[mutex \|\[rwlock ' | grep -x 3 || exit 1; \
// RUN:   for syntax in glob regex; do \
// RUN:     cygnet suggest --overhead=1% --extend=$syntax.list run.cygprof > app.list && \
// RUN:     FileCheck %s --implicit-check-not=Warning < app.list && \
// RUN:     cygnet cc --list=app.list clang++ -Werror -O2 %s $library -o listed && \
// RUN:     env CYGNET_PROFILE_FILE=listed.cygprof ./listed && \
// RUN:     %{paths} --library listed.cygprof | not grep 'lock\|\[mutex ' || exit 1; \
// RUN:   done; done
// CHECK: =skip # all mutexes of --locks: 3000000 calls

// A list that skips only some of their functions has not skipped them, and one
// that allows any keeps them.
// RUN: cygnet suggest --overhead=1% --extend=app.list run.cygprof | grep 'Nothing to skip'
// RUN: echo 'call:pthread_mutex_lock=skip' > some.list && echo 'call:mtx_lock=allow' > allows.list
// RUN: cygnet suggest --overhead=1% --extend=some.list run.cygprof | FileCheck %s
// RUN: cygnet suggest --overhead=1% --extend=allows.list run.cygprof | grep 'Kept: all mutexes.*=allow'

// RUN: cygnet suggest --for=hooks run.cygprof | not grep call:
// RUN: ./app waits && cygnet suggest --overhead=1% run.cygprof | FileCheck %s --check-prefix=WAITS
// WAITS: # Kept: all mutexes of --locks, threads wait for them
// RUN: env CYGNET_TIME=off ./app && cygnet suggest --overhead=1% run.cygprof | grep 'Kept: all mutexes.*not measured'

#include <mutex>
#include <shared_mutex>
#include <thread>
#include <unistd.h>

std::mutex Plain;
std::recursive_mutex Recursive;
std::shared_mutex Shared;

int main(int Argc, char **) {
  for (int I = 0; I < 1000000; ++I) {
    std::lock_guard First(Plain);
    std::lock_guard Second(Recursive);
    std::shared_lock Third(Shared);
  }
  if (Argc == 1)
    return 0;
  for (int I = 0; I < 128; ++I)
    std::thread(pause).detach();
  Plain.lock();
  std::thread Waiter([] { std::lock_guard Awaited(Plain); });
  std::this_thread::sleep_for(std::chrono::milliseconds(300));
  Plain.unlock();
  Waiter.join();
}
