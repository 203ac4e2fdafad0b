// For 0.6 s it parses, for 0.6 s it sleeps, and for 0.6 s it solves, by the
// clock. A second thread compacts during the sleep.
#include "spin.h"
#include <chrono>
#include <pthread.h>
#include <thread>

using namespace std::chrono;

static const auto Start = steady_clock::now();

[[gnu::always_inline]] static inline void computeUntil(int Ms) {
  while (steady_clock::now() < Start + milliseconds(Ms))
    for (int I = 0; I < 20000; ++I)
      KEEP();
}

namespace storage {
struct LexicographicKeyComparator {};
template <typename Key, typename Compare> struct Index {
  OUT static void find_first_at_or_after() { computeUntil(600); }
};
} // namespace storage

OUT void parse() {
  storage::Index<const char *,
                 storage::LexicographicKeyComparator>::find_first_at_or_after();
  KEEP();
}
OUT void parse_header() { KEEP(); }
OUT void rest() { std::this_thread::sleep_until(Start + milliseconds(1200)); }
OUT void relax() { computeUntil(1800); }
OUT void solve() {
  relax();
  KEEP();
}
OUT void *compact(void *) {
  pthread_setname_np(pthread_self(), "compactor");
  computeUntil(1100);
  return nullptr;
}

int main() {
  parse_header();
  parse();
  pthread_t Compactor;
  pthread_create(&Compactor, nullptr, compact, nullptr);
  rest();
  solve();
  pthread_join(Compactor, nullptr);
}
