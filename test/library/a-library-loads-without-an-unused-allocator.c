// A shared library may name an allocator that the system lacks, as long as it
// never calls it.

// RUN: %{scratch} && cygnet cc clang -O2 -DLIBRARY -fPIC -shared %s -o library.so
// RUN: clang -O2 %s -ldl -o app && ./app

#include <dlfcn.h>
#include <stddef.h>

#ifdef LIBRARY
// No C++ library is linked, so this `operator delete` stays undefined.
void _ZdlPv(void *);

void release(void *Block) {
  if (Block)
    _ZdlPv(Block);
}
#else
int main(void) { return dlopen("./library.so", RTLD_LAZY) == NULL; }
#endif
