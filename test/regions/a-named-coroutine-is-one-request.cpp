// A coroutine that a rule names is one request from its start to its end. What
// it awaits is beneath it, though another thread resumes that. ASan sees that
// no probe reads a frame that is gone.

// clang-format off
// RUN: %{scratch} && export CYGNET_PROFILE_FILE=run.cygprof
// RUN: echo region:serve > region.list && echo root:serve > root.list
// DEFINE: %{carried} = 'region("query")["entries"] == region("query")["timed"] == 11' \
// DEFINE:   'region("query")["p50_ns"] > 19e6' '[code for code in caveats if code.startswith("re")] == []'
// RUN: for flags in -O0 -O2 "-O1 -fsanitize=address"; do \
// RUN:   cygnet cc --list=region.list clang++ -std=c++20 -fverify-intermediate-code $flags -pthread %s -o app && ./app && \
// RUN:   %{figures} run.cygprof 'region("serve")["entries"] == region("serve")["timed"] == 10' \
// RUN:     'region("serve")["p50_ns"] > 19e6' 'region("serve")["suspended_ns"] > 190e6' \
// RUN:     'function("serve")["kind"] == "request"' 'path("main;serve;fetch;query;decode")["calls"] == 9' \
// RUN:     'path("main;serve;respond")["calls"] == 9' 'count("decode") == 10' %{carried} || exit; \
// RUN: done

// A region spans a suspension without any rule too.
// RUN: cygnet cc clang++ -std=c++20 -O2 -pthread %s -o app && ./app
// RUN: %{figures} run.cygprof %{carried} 'beneath("query", "calls") >= 21'

// RUN: cygnet cc --list=root.list clang++ -std=c++20 -O2 -pthread %s -o app && ./app
// RUN: %{figures} run.cygprof 'roots[0]["entries"] == roots[0]["timed"] == 10' 'roots[0]["p50_ns"] > 19e6' \
// RUN:   'path("serve;fetch;query;decode")["calls"] == count("decode") == 9'
// RUN: env CYGNET_SAMPLE_EVERY=3 ./app
// RUN: %{figures} run.cygprof '[roots[0][key] for key in ("entries", "collected", "timed")] == [10, 4, 10]'
// clang-format on

#include "spin.h"
#include <coroutine>
#include <cygnet/cygnet.h>
#include <thread>
#include <unistd.h>

struct Task {
  struct promise_type;
  using Handle = std::coroutine_handle<promise_type>;
  struct promise_type {
    std::coroutine_handle<> Waiting = std::noop_coroutine();
    Task get_return_object() { return {Handle::from_promise(*this)}; }
    std::suspend_always initial_suspend() { return {}; }
    auto final_suspend() noexcept {
      struct GoOn : std::suspend_always {
        std::coroutine_handle<> await_suspend(Handle Done) noexcept {
          return Done.promise().Waiting;
        }
      };
      return GoOn{};
    }
    void return_void() {}
    void unhandled_exception() {}
  };
  Handle Own;
  ~Task() { Own.destroy(); }
  bool await_ready() { return false; }
  Handle await_suspend(std::coroutine_handle<> Caller) {
    Own.promise().Waiting = Caller;
    return Own;
  }
  void await_resume() {}
};

static std::coroutine_handle<> Pending;
struct Reply : std::suspend_always {
  void await_suspend(std::coroutine_handle<> Caller) { Pending = Caller; }
};

OUT void decode() { KEEP(); }
OUT void respond() { KEEP(); }

Task fetch() {
  CYGNET_REGION("query");
  co_await Reply{};
  decode();
}

Task serve(bool Fails) {
  co_await fetch();
  respond();
  if (Fails)
    throw 1;
}

int main() {
  for (int I = 0; I < 10; ++I) {
    Task Served = serve(I == 3);
    Served.Own.resume();
    usleep(20000);
    // One request is destroyed while it waits.
    if (I != 5)
      std::thread([] { Pending.resume(); }).join();
  }
  Task Alone = fetch();
  Alone.Own.resume();
  Pending.resume();
}
