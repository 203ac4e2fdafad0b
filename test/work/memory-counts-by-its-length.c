// Copying, filling, comparing and measuring memory take one unit for each 16
// bytes, and an allocation takes 20.
//
// RUN: %{scratch} && export CYGNET_PROFILE_FILE=run.cygprof
// DEFINE: %{flags} = -O2
// DEFINE: %{check} = cygnet cc --work clang %{flags} %s -o app && ./app && %{figures} run.cygprof \
// DEFINE:   'all(0 < work(name) - 2**16 < 30 for name in ["copies", "fills", "compares", "measures"])' \
// DEFINE:   '20 < work("allocates") < 40'
// RUN: %{check}
// REDEFINE: %{flags} = -O0
// RUN: %{check}
// REDEFINE: %{flags} = -O2 -fno-builtin
// RUN: %{check}

#include <stdlib.h>
#include <string.h>

#define OUT __attribute__((noinline))
enum { Bytes = 1 << 20 };
char First[Bytes + 1], Second[Bytes + 1];
volatile size_t Length = Bytes;
void *volatile Block;

OUT void fills(void) { memset(First, 'a', Bytes); }
OUT void copies(void) { memcpy(Second, First, Length); }
OUT int compares(void) { return memcmp(First, Second, Length); }
OUT size_t measures(void) { return strlen(First); }
OUT void allocates(void) { Block = malloc(Length); }

int main(void) {
  fills();
  copies();
  allocates();
  return compares() || measures() != Bytes;
}
