// 4,096 paths through 24 functions end in leaf, which is called 8,192 times.
#include "spin.h"
#include <stdio.h>

OUT void leaf(void) { KEEP(); }
#define LEVEL(Name, Left, Right)                                               \
  OUT void Name##a(void) { Left(), Right(), KEEP(); }                          \
  OUT void Name##b(void) { Right(), Left(), KEEP(); }
#define ABOVE(Name, Below) LEVEL(Name, Below##a, Below##b)
LEVEL(l0, leaf, leaf)
ABOVE(l1, l0)
ABOVE(l2, l1)
ABOVE(l3, l2)
ABOVE(l4, l3)
ABOVE(l5, l4)
ABOVE(l6, l5)
ABOVE(l7, l6)
ABOVE(l8, l7)
ABOVE(l9, l8)
ABOVE(l10, l9)
ABOVE(l11, l10)

int main(void) {
  l11a(), l11b();
  SPIN_MS(50);
  puts("result");
}
