// A cache that grows, a leak, and harmless churn. Each round saves a snapshot.

#include <cstdlib>
#include <cstring>
#include <cygnet/cygnet.h>
#include <map>
#include <string>
#include <thread>
#include <unistd.h>
#include <vector>

std::vector<std::string> Cache;
std::string Latest;
void *volatile Lost;

__attribute__((noinline)) void remember() { Cache.emplace_back(9999, 'x'); }
__attribute__((noinline)) void forget(const char *Word) { Lost = strdup(Word); }
__attribute__((noinline)) void replace() {
  std::string(499999, 'y').swap(Latest);
}

__attribute__((noinline)) void churn() {
  std::map<int, int> Scratch;
  for (int I = 0; I < 10; ++I)
    Scratch[I] = I;
}

int main(int, char **Argv) {
  Cache.reserve(10000);
  for (const char *Snapshot : {"first.save", "second.save"}) {
    std::thread(replace).join();
    for (int I = 0; I < std::atoi(Argv[1]); ++I) {
      remember();
      forget(Argv[1]);
      churn();
    }
    usleep(50000);
    cygnet_write(Snapshot);
  }
  Cache.clear();
  usleep(50000);
}
