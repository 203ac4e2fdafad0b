// A coroutine that moves to another thread, throws out of a resumption, and
// makes a long chain of symmetric transfers when given an argument.
#include <coroutine>
#include <pthread.h>

#define QUIET __attribute__((no_instrument_function))
#define OUT __attribute__((noinline))

using Handle = std::coroutine_handle<>;
static volatile int Steps;

struct Task {
  struct promise_type {
    Handle Next = std::noop_coroutine();
    struct Last : std::suspend_always {
      QUIET Handle
      await_suspend(std::coroutine_handle<promise_type> Handle) noexcept {
        return Handle.promise().Next;
      }
    };
    QUIET Task get_return_object() {
      return {std::coroutine_handle<promise_type>::from_promise(*this)};
    }
    QUIET std::suspend_always initial_suspend() { return {}; }
    QUIET Last final_suspend() noexcept { return {}; }
    QUIET void return_void() {}
    QUIET void unhandled_exception() { throw; }
  };
  QUIET bool await_ready() { return false; }
  QUIET Handle await_suspend(Handle Waiter) {
    Handle.promise().Next = Waiter;
    return Handle;
  }
  QUIET void await_resume() { Handle.destroy(); }
  std::coroutine_handle<promise_type> Handle;
};

struct ToNewThread : std::suspend_always {
  QUIET static void *run(void *Frame) {
    Handle::from_address(Frame).resume();
    return nullptr;
  }
  QUIET void await_suspend(Handle Moving) {
    pthread_t Thread;
    pthread_create(&Thread, nullptr, run, Moving.address());
    pthread_join(Thread, nullptr);
  }
};

OUT void here() { Steps = Steps + 1; }
OUT void there() { Steps = Steps + 1; }
OUT void fail() { throw 1; }
OUT Task mover() {
  here();
  co_await ToNewThread();
  there();
}
OUT Task failer() {
  fail();
  co_return;
}
OUT Task step() { co_return here(); }
OUT Task driver() {
  for (int I = 0; I < 300000; ++I)
    co_await step();
}

int main(int Count, char **) {
  if (Count > 1) {
    driver().Handle.resume();
    return Steps != 300000;
  }
  mover().Handle.resume();
  try {
    failer().Handle.resume();
  } catch (int) {
    here();
  }
}
