// The compiler reads a suggested list as it was meant: for random choices of
// costly functions with awkward names it skips those, and no others, and
// `cygnet check` finds no dead rule in its records.
//
// RUN: %{scratch} && clang++ -c %s -o names.o && llvm-nm -Uj names.o > symbols
// RUN: %{python} %S/Inputs/round_trip.py clang++ -c %s %{hooks}

namespace mesh {
template <typename T, int N> struct Grid {
  T &operator[](int) { return Cell; }
  const T &operator[](int) const { return Cell; }
  T &operator*() { return Cell; }
  T *operator->() { return &Cell; }
  Grid &operator*=(const Grid &) { return *this; }
  Grid &operator=(const Grid &) { return *this; }
  bool operator==(const Grid &) const { return true; }
  bool operator<(const Grid &) const { return false; }
  void operator()(T (&)[N], void (*)(T *)) {}
  explicit operator const T *() const { return &Cell; }
  T Cell;
};
template struct Grid<int, 2>;
template struct Grid<char *, 3>;

void step(int) {}
void step(const char *) {}
void step(double **, ...) {}
[[gnu::abi_tag("v2")]] void tagged() {}
namespace {
void hidden() {}
} // namespace
} // namespace mesh

extern "C" void plain() {}
int operator""_cells(unsigned long long) { return 0; }
void größe() {}
void lambdas() {
  mesh::hidden();
  [](int) {}(1);
  [](int) {}(2);
}
