//===- LibraryBlocks.cpp - The blocks that libc and libstdc++ keep --------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/heap/LibraryBlocks.h"
#include "host/heap/LibraryData.h"
#include "host/process/Process.h"
#include "host/threads/Threads.h"
#include <limits.h>
#include <pthread.h>

__attribute__((weak, visibility("default"))) void
freeLibstdcxxsPool() asm("_ZN9__gnu_cxx9__freeresEv");

/// A stream that only this list of glibc's leads to is one that the program has
/// not closed.
extern __attribute__((weak, visibility("default")))
uintptr_t ListOfOpenStreams asm("_IO_list_all");

namespace cygnet::runtime {

void freeExceptionPool() {
  if (freeLibstdcxxsPool)
    freeLibstdcxxsPool();
}

/// FiguresLock guards this.
static LibraryData KnownData;

void findDataOfLibraries() {
  if (!mayListLoadedImages())
    return;
  LibraryData Found;
  Found.addSharedLibraries();
  Found.addMainThread();
  ScopedLock Changing(FiguresLock);
  KnownData = Found;
}

/// Whether a library only keeps the pointer in \p Word for the program.
static bool isProgramsPointer(const volatile uintptr_t *Word) {
  for (pthread_key_t Key = 0; Key < PTHREAD_KEYS_MAX; ++Key)
    if (reinterpret_cast<uintptr_t>(pthread_getspecific(Key)) == *Word)
      return true;
  return Word == &ListOfOpenStreams;
}

namespace {
/// Memory to search for pointers.
struct Area {
  AddressRange Range;
  /// The path that asked for this block, or null for a library's variables.
  const Node *Caller = nullptr;
};

/// Maps the number of an allocator's path to the path that called it.
class CallerTable {
public:
  CallerTable() {
    forEachThread([&](Thread &Owner) {
      Owner.Paths.forEachNode([&](Node &Path) {
        if (Callers && Path.Site && Path.Figures->Number < Count)
          Callers[Path.Figures->Number] = Path.Parent;
      });
    });
  }
  ~CallerTable() { unmapMemory(Callers, Count * sizeof(void *)); }

  const Node *of(Block Found) const {
    return Callers && Found.Owner < Count ? Callers[Found.Owner] : nullptr;
  }

private:
  uint64_t Count = live::own().header().PathCount.load() + uint64_t{1};
  Node **Callers = static_cast<Node **>(mapMemory(Count * sizeof(void *)));
};
} // namespace

/// Returns whether \p Caller is a library call whose blocks are not its result.
static bool keepsWhatItAllocates(const Node *Caller) {
  if (!Caller || !Caller->Site || Caller->kind() != format::SiteKind::Library)
    return false;
  // These stand for families, such as `strndup`, `__asprintf_chk` and
  // `opendir`.
  static constexpr const char *GiveBlocks[] = {
      "dup", "getline", "getdelim", "asprintf", "path", "dir", "fopen"};
  for (const char *Part : GiveBlocks)
    if (skipPast(reinterpret_cast<const char *>(&Caller->Site->Site + 1), Part))
      return false;
  return true;
}

/// The unwritten parts of a block may have stale pointers to any other. So a
/// pointer in a block counts only if a library may have put it there.
static bool mayPointTo(const Area &From, const Node *Caller) {
  return !From.Caller || From.Caller == Caller || keepsWhatItAllocates(Caller);
}

/// glibc keeps a thread's vector of TLS with its stack, for a later thread.
/// Only a pointer to the vector's second element leads to it.
static void takeThreadVectors(BlockTable &Table, void (*Visit)(Block)) {
  constexpr uintptr_t ElementBytes = 2 * sizeof(void *);
  intptr_t ToThreadPointer =
      reinterpret_cast<intptr_t>(__builtin_thread_pointer()) -
      reinterpret_cast<intptr_t>(&CallingThread);
  forEachThread([&](Thread &Listed) {
    ScopedLock Reading(Listed.Lock);
    const auto *Word =
        reinterpret_cast<const uintptr_t *>(
            reinterpret_cast<intptr_t>(Listed.OwnVariable) + ToThreadPointer) +
        ThreadVectorWord;
    if (Listed.OwnVariable && isReadable(Word, sizeof(*Word)) &&
        Table.find(*Word - ElementBytes))
      Visit(Table.take(*Word - ElementBytes));
  });
}

void takeBlocksOfLibraries(BlockTable &Table, void (*Visit)(Block)) {
  // The stack of the thread that saves may be too small for these.
  static Area Pending[1024];
  static LibraryData Data;
  CallerTable Callers;
  size_t Count = 0;
  Data = KnownData;
  Data.addStaticLibraries();
  for (AddressRange Variables : Data)
    Pending[Count++] = {Variables};
  while (Count) {
    Area From = Pending[--Count];
    uintptr_t Start = roundUp(From.Range.Start, sizeof(uintptr_t)),
              End = From.Range.End;
    if (Start >= End ||
        !isReadable(reinterpret_cast<void *>(Start), End - Start))
      continue;
    for (; Start + sizeof(uintptr_t) <= End; Start += sizeof(uintptr_t)) {
      const auto *Word = reinterpret_cast<const volatile uintptr_t *>(Start);
      // The trees of `tsearch` keep a node's colour in a pointer's lowest bit.
      uintptr_t Pointer = *Word & ~uintptr_t{1};
      Block Kept = Table.find(Pointer);
      const Node *Caller = Kept ? Callers.of(Kept) : nullptr;
      if (!Kept || !mayPointTo(From, Caller) || isProgramsPointer(Word) ||
          !Table.take(Pointer))
        continue;
      Visit(Kept);
      if (Caller && Count < sizeof(Pending) / sizeof(Area))
        Pending[Count++] = {{reinterpret_cast<void *>(Pointer), Kept.Bytes},
                            Caller};
    }
  }
  takeThreadVectors(Table, Visit);
}

} // namespace cygnet::runtime
