// This library is built without Cygnet.

#include <stdlib.h>

void *library_allocate(size_t Bytes) { return calloc(1, Bytes); }
void library_free(void *Block) { free(Block); }
