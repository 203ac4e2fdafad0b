// packing ROUNDS: spends most of its time in zlib.

#include <stdio.h>
#include <stdlib.h>
#include <zlib.h>

enum { Size = 1 << 20 };
static unsigned char Text[Size], Packed[2 * Size], Unpacked[Size];

__attribute__((noinline)) static void makeText(unsigned Seed) {
  for (int I = 0; I < Size; ++I) {
    Seed = Seed * 1664525 + 1013904223;
    Text[I] = I > 64 && Seed >> 29 ? Text[I - 64] : 'a' + (Seed >> 16) % 26;
  }
}

int main(int Count, char **Arguments) {
  unsigned long Sum = 0;
  for (int Round = Count > 1 ? atoi(Arguments[1]) : 1; Round--;) {
    uLongf PackedSize = sizeof Packed, UnpackedSize = Size;
    makeText(Round);
    if (compress(Packed, &PackedSize, Text, Size) != Z_OK ||
        uncompress(Unpacked, &UnpackedSize, Packed, PackedSize) != Z_OK)
      return 1;
    Sum = crc32(Sum, Unpacked, Size);
  }
  printf("%lx\n", Sum);
}
