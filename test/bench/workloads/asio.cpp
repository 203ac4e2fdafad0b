//===- asio.cpp - A server of coroutines, with its clients ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// It prints the median and the 99th percentile of `serve` in ns, by its own
// clock.
//===----------------------------------------------------------------------===//

// Asio 1.22 lacks this include, and does not know that Clang has coroutines.
#define ASIO_HAS_CO_AWAIT 1
#define ASIO_HAS_STD_COROUTINE 1
#include <utility>

#include <algorithm>
#include <asio.hpp>
#include <cstdio>
#include <mutex>
#include <thread>
#include <vector>

using asio::awaitable, asio::use_awaitable, asio::ip::tcp;
using Clock = std::chrono::steady_clock;

static std::mutex TimesLock;
static std::vector<Clock::duration> Times;

static awaitable<void> lookUp(unsigned char Key) {
  asio::steady_timer Backend(
      co_await asio::this_coro::executor,
      std::chrono::microseconds(Key < 5 ? 20000 : 500 + 5 * Key));
  co_await Backend.async_wait(use_awaitable);
}

static awaitable<void> serve(tcp::socket &Client, unsigned char Key) {
  co_await lookUp(Key);
  co_await asio::async_write(Client, asio::buffer(&Key, 1), use_awaitable);
}

static awaitable<void> converse(tcp::socket Client) {
  for (unsigned char Key = 0;;) {
    co_await asio::async_read(Client, asio::buffer(&Key, 1), use_awaitable);
    Clock::time_point Start = Clock::now();
    co_await serve(Client, Key);
    Clock::duration Taken = Clock::now() - Start;
    std::scoped_lock Adding(TimesLock);
    Times.push_back(Taken);
  }
}

static void ask(const tcp::endpoint &Server, unsigned Seed) {
  asio::io_context Context;
  tcp::socket Connection(Context);
  Connection.connect(Server);
  for (unsigned Round = 0; Round < 1000; ++Round) {
    auto Key = static_cast<unsigned char>((Seed + Round) * 37);
    asio::write(Connection, asio::buffer(&Key, 1));
    asio::read(Connection, asio::buffer(&Key, 1));
  }
}

int main() try {
  asio::io_context Context;
  tcp::acceptor Listener(Context, {asio::ip::address_v4::loopback(), 0});
  std::vector<std::jthread> Threads;
  for (unsigned Client = 0; Client < 4; ++Client) {
    Threads.emplace_back(ask, Listener.local_endpoint(), Client);
    asio::co_spawn(Context, converse(Listener.accept()), asio::detached);
  }
  Threads.emplace_back([&] { Context.run(); });
  Context.run();
  Threads.clear();
  std::ranges::sort(Times);
  for (size_t Percent : {50, 99})
    std::printf("%ld\n",
                static_cast<long>(Times[Times.size() * Percent / 100].count()));
} catch (const std::exception &) {
  return 1;
}
