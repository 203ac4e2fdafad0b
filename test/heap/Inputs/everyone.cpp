// Each function allocates in another way, and keeps a known number of bytes.

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <new>
#include <string>

#define APART extern "C" __attribute__((noinline))

void *volatile Kept;
const char *volatile Word = "fifteen letters";
extern "C" void *library_allocate(size_t Bytes);
extern "C" void library_free(void *Block);

APART void strings() {
  for (int I = 0; I < 100; ++I)
    Kept = new std::string(999, 'x');
}

APART void copies() {
  for (int I = 0; I < 100; ++I)
    Kept = strdup(Word);
}

APART void operators() {
  for (int I = 0; I < 100; ++I) {
    Kept = new char[100];
    delete[] static_cast<char *>(Kept);
    Kept = ::operator new(64, std::align_val_t(64));
    ::operator delete(Kept, std::align_val_t(64));
    Kept = new (std::nothrow) char[36];
  }
}

APART void libraries() {
  for (int I = 0; I < 100; ++I) {
    Kept = library_allocate(300);
    library_free(Kept = std::malloc(50));
  }
}

APART void lines(FILE *File) {
  char *Line = nullptr;
  size_t Room = 0;
  if (getline(&Line, &Room, File) > 0)
    std::printf("%zu\n", Room);
}

int main() {
  strings();
  copies();
  operators();
  libraries();
  lines(stdin);
}
