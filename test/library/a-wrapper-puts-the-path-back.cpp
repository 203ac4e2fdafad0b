// An allocator's interceptor restores the path at its call: after a return or a
// throw, and inside a named function that was inlined.

// RUN: %{scratch} && printf '%%s\n' 'function:*' 'function:named' 'function:catcher=skip' > app.list
// RUN: cygnet cc clang++ -O2 %{arg}list=app.list %s -o app && ./app
// RUN: %{paths} --library | LC_ALL=C sort | FileCheck %s --match-full-lines

// CHECK:      main 1
// CHECK-NEXT: main;after 2
// CHECK-NEXT: main;free 1
// CHECK-NEXT: main;lengthy 2
// CHECK-NEXT: main;lengthy;after 81
// CHECK-NEXT: main;lengthy;named 2
// CHECK-NEXT: main;lengthy;named;after 2
// CHECK-NEXT: main;lengthy;named;operator new 2
// CHECK-NEXT: main;lengthy;operator delete 3
// CHECK-NEXT: main;lengthy;operator new 2
// CHECK-NOT:  {{.+}}

#include "spin.h"
#include <new>

void *volatile Block;

OUT void after() { KEEP(); }

__attribute__((always_inline)) inline void named() {
  Block = operator new(1);
  after();
}

OUT void lengthy(size_t Bytes) {
#pragma clang loop unroll(full)
  for (int Round = 0; Round < 40; ++Round)
    after();
  named();
  operator delete(Block);
  Block = operator new(Bytes);
  after();
  operator delete(Block);
}

OUT void catcher(size_t Bytes) {
  try {
    lengthy(Bytes);
  } catch (std::bad_alloc &) {
    KEEP();
  }
  after();
}

int main() {
  catcher(1);
  catcher(size_t{1} << 62);
}
