//===- requests.cpp - requests COUNT THREADS: a server's loop -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <nlohmann/json.hpp>
#include <thread>

using nlohmann::json;

extern "C" void __llvm_ctx_profile_start_collection(unsigned DetectRootsFor);

// LLVM's contextual profiler takes a root by its symbol.
extern "C" [[gnu::noinline]] size_t handleRequest(const std::string &Body) {
  json Request = json::parse(Body);
  double Total = 0;
  for (const json &Item : Request["items"])
    Total += Item["price"].get<double>() * Item["count"].get<int>();
  return json{{"user", Request["user"]}, {"total", Total}}.dump().size();
}

static std::string makeRequest(int Items) {
  json Request = {{"user", "user" + std::to_string(Items)}};
  for (int I = 0; I < Items; ++I)
    Request["items"].push_back({{"name", "item" + std::to_string(I)},
                                {"price", I * 1.25},
                                {"count", I % 3 + 1}});
  return Request.dump();
}

int main(int Argc, char **Argv) {
  if (Argc != 3)
    return 2;
#ifdef LLVM_CONTEXT_PROFILE
  __llvm_ctx_profile_start_collection(0);
#endif
  const std::string Bodies[] = {makeRequest(4), makeRequest(8),
                                makeRequest(12)};
  std::atomic<size_t> Sent = 0;
  auto Serve = [&, Count = atol(Argv[1])] {
    size_t Bytes = 0;
    for (long I = 0; I < Count; ++I)
      Bytes += handleRequest(Bodies[I % std::size(Bodies)]);
    Sent += Bytes;
  };
  std::vector<std::thread> Others;
  for (int I = 1; I < atoi(Argv[2]); ++I)
    Others.emplace_back(Serve);
  Serve();
  for (std::thread &Other : Others)
    Other.join();
  printf("%zu\n", Sent.load());
}
