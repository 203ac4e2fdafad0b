// This program has something for every view: long names on deep paths, threads
// that share a mutex, a region, and a leak.
#include "spin.h"
#include <cygnet/cygnet.h>
#include <map>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

namespace online_shop::inventory_management {

struct Article {};
struct Customer {};
std::mutex StockLock;
void *volatile Leaked;

template <typename Key, typename Value> struct SortedCatalogue {
  OUT static void insertOrReplaceEntry(int Steps) {
    std::map<std::string, std::vector<Value>> Entries;
    std::lock_guard<std::mutex> Held(StockLock);
    for (int I = 0; I < Steps; ++I)
      Entries[std::to_string(I)].emplace_back();
    for (int I = 0; I < 500 * Steps; ++I)
      KEEP();
  }
};

template <int Depth> OUT void descendThroughTheLayers() {
  using Key = std::map<std::string, std::vector<std::string>>;
  if constexpr (Depth) {
    descendThroughTheLayers<Depth - 1>();
  } else {
    SortedCatalogue<Key, Article>::insertOrReplaceEntry(2000);
    SortedCatalogue<Key, Customer>::insertOrReplaceEntry(1000);
    Leaked = new Article;
  }
  KEEP();
}

OUT void serveOrders(int Count) {
  while (Count--) {
    CYGNET_REGION("order");
    descendThroughTheLayers<30>();
  }
}

} // namespace online_shop::inventory_management

int main(int Words, char **) {
  std::thread Other(online_shop::inventory_management::serveOrders, 100);
  online_shop::inventory_management::serveOrders(100 * Words);
  Other.join();
}
