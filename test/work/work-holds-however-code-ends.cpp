// A loop has the same work whether its function returns, throws, jumps, exits
// or suspends; on any thread, beneath a root, and in any kind of build.
//
// RUN: %{scratch} && export CYGNET_PROFILE_FILE=run.cygprof
// RUN: printf 'function:*skipped*=skip\nfunction:*forbidden*=forbid\n' > some.list
// DEFINE: %{flags} = -O2
// DEFINE: %{run} = cygnet cc --work --list=some.list clang++ -std=c++20 %{flags} %s -o app && ./app
// DEFINE: %{check} = %{run} && %{figures} run.cygprof 'work("returns") > 300000' \
// DEFINE:   'all(near(work(name), work("returns"), 0.001) for name in ["throws", "jumps", "exits"])' \
// DEFINE:   'near(work_beneath("suspends"), work("returns"), 0.001)' \
// DEFINE:   'near(work("inThreads"), 4 * work("returns"), 0.001)' \
// DEFINE:   'near(work("callsHelper"), work("returns"), 0.001)' 'work("callsOther") < 20'
// RUN: %{check}
//
// Two runs agree to the last unit, and debug information changes nothing.
// RUN: cygnet export --format=folded --weight=work run.cygprof | sort > first.txt
// RUN: env CYGNET_TIME=off ./app && cygnet export --format=folded --weight=work run.cygprof | sort | diff first.txt -
// REDEFINE: %{flags} = -O2 -g
// RUN: %{run} && cygnet export --format=folded --weight=work run.cygprof | sort | diff first.txt -
//
// REDEFINE: %{flags} = -O0
// RUN: %{check}
// REDEFINE: %{flags} = -O2 -flto=thin -fuse-ld=lld
// RUN: %{check}
// REDEFINE: %{flags} = -O2 -flto -fuse-ld=lld
// RUN: %{check}
// REDEFINE: %{flags} = -O2 -static
// RUN: %{check}
//
// A linker without the plugin keeps the provisional code.
// RUN: clang++ %{profile} %{arg}work -std=c++20 -O2 -flto -c %s -o app.o
// RUN: clang++ app.o -O2 -flto -fuse-ld=lld -L%{build}/lib -Wl,-rpath,%{build}/lib -lcygnet -o app && ./app
// RUN: %{figures} run.cygprof 'work("returns") > 300000' 'near(work("exits"), work("returns"), 0.001)'
//
// RUN: echo 'root:callsHelper' >> some.list
// REDEFINE: %{flags} = -O2
// RUN: %{run} && %{figures} run.cygprof 'total_work == work("callsHelper") > 300000'

#include <coroutine>
#include <csetjmp>
#include <cstdlib>
#include <thread>

#define OUT __attribute__((noinline))
#define LOOP()                                                                 \
  for (int I = 0, Steps = AllSteps; I < Steps; ++I)                            \
  Sink = I

static volatile int AllSteps = 400000;
static thread_local volatile int Sink;
static std::jmp_buf Start;

struct Task {
  struct promise_type {
    Task get_return_object() {
      return {std::coroutine_handle<promise_type>::from_promise(*this)};
    }
    std::suspend_always initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
  std::coroutine_handle<> Handle;
};

OUT void returns() { LOOP(); }
OUT void inThreads() { LOOP(); }
OUT void throws() {
  LOOP();
  throw 1;
}
OUT void jumps() {
  LOOP();
  std::longjmp(Start, 1);
}
OUT void exits() {
  LOOP();
  std::exit(0);
}
OUT void inCoroutine() { LOOP(); }
OUT Task suspends() {
  inCoroutine();
  co_await std::suspend_always();
  inCoroutine();
}
OUT void skipped() { LOOP(); }
OUT void forbidden() { LOOP(); }
OUT void callsHelper() { skipped(); }
OUT void callsOther() { forbidden(); }

int main() {
  returns();
  try {
    throws();
  } catch (int) {
  }
  if (!setjmp(Start))
    jumps();
  for (int Started = 0; Started < 4; ++Started)
    std::thread(inThreads).join();
  Task Suspended = suspends();
  Suspended.Handle.resume();
  callsHelper();
  callsOther();
  exits();
}
