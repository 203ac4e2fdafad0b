//===- LibraryBlocks.cpp - The blocks that libc and libstdc++ keep --------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/heap/LibraryBlocks.h"
#include "host/loader/LoadedImage.h"
#include "host/process/Process.h"
#include "host/threads/Threads.h"
#include <stdio.h>

__attribute__((weak, visibility("default"))) void
freeLibstdcxxsPool() asm("_ZN9__gnu_cxx9__freeresEv");

namespace cygnet::runtime {

void freeExceptionPool() {
  if (freeLibstdcxxsPool)
    freeLibstdcxxsPool();
}

static struct {
  AddressRange Ranges[32];
  size_t Count = 0;
} LibraryData;

static bool isStandardLibrary(const char *Path) {
  static constexpr const char *Prefixes[] = {
      "libc.so",      "libpthread.so", "libdl.so",     "ld-linux",
      "libstdc++.so", "libc++.so",     "libc++abi.so", "libgcc_s.so"};
  for (const char *Prefix : Prefixes)
    if (startsWith(baseName(Path), Prefix))
      return true;
  return false;
}

void findDataOfLibraries() {
  if (!mayListLoadedImages())
    return;
  decltype(LibraryData) Found{};
  auto Add = [&](uintptr_t Start, size_t Bytes) {
    if (Found.Count < sizeof(Found.Ranges) / sizeof(AddressRange))
      Found.Ranges[Found.Count++] = {reinterpret_cast<void *>(Start), Bytes};
  };
  LoadedImage::forEach([&](const LoadedImage &Image) {
    const dl_phdr_info &Info = Image.info();
    for (int I = 0; isStandardLibrary(Image.path()) && I < Info.dlpi_phnum; ++I)
      if (const auto &Segment = Info.dlpi_phdr[I];
          Segment.p_type == PT_LOAD && (Segment.p_flags & PF_W))
        Add(Info.dlpi_addr + Segment.p_vaddr, Segment.p_memsz);
  });
  // In a static program, these are all that is known to be libc's.
  FILE *Streams[] = {stdin, stdout, stderr};
  for (FILE *Stream : Streams)
    Add(reinterpret_cast<uintptr_t>(Stream), sizeof(*Stream));
  ScopedLock Changing(FiguresLock);
  LibraryData = Found;
}

namespace {
struct Area {
  AddressRange Range;
  /// The path that called the allocator.
  uint32_t Caller = 0;
};

class LibraryBlockFinder {
public:
  LibraryBlockFinder(BlockTable &Table, void (*Visit)(Block))
      : Table(Table), Visit(Visit) {
    forEachThread([&](Thread &Owner) {
      Owner.Paths.forEachNode([&](Node &Path) {
        if (Callers && Path.Site && Path.Figures->Number < PathCount)
          Callers[Path.Figures->Number] = Path.Parent->Figures->Number;
      });
    });
  }
  ~LibraryBlockFinder() { unmapMemory(Callers, PathCount * sizeof(*Callers)); }

  void searchFrom(AddressRange Variables) {
    for (search({Variables, AnyCaller}); Depth;)
      search(Pending[--Depth]);
  }

private:
  static constexpr uint32_t AnyCaller = UINT32_MAX;

  void search(Area Searched) {
    auto [Start, End] = Searched.Range;
    Start = roundUp(Start, sizeof(uintptr_t));
    if (!Callers || Start >= End ||
        !isReadable(reinterpret_cast<void *>(Start), End - Start))
      return;
    for (; Start + sizeof(uintptr_t) <= End; Start += sizeof(uintptr_t))
      follow(*reinterpret_cast<const volatile uintptr_t *>(Start),
             Searched.Caller);
  }

  void follow(uintptr_t Pointer, uint32_t Caller) {
    Block Found = Table.find(Pointer);
    if (!Found || Found.Owner >= PathCount ||
        (Caller != AnyCaller && Caller != Callers[Found.Owner]) ||
        !Table.take(Pointer))
      return;
    Visit(Found);
    if (Depth < sizeof(Pending) / sizeof(Area))
      Pending[Depth++] = {{reinterpret_cast<void *>(Pointer), Found.Bytes},
                          Callers[Found.Owner]};
  }

  /// The stack of the thread that saves may be too small for this.
  static inline Area Pending[1024];

  BlockTable &Table;
  void (*Visit)(Block);
  uint64_t PathCount = live::own().header().PathCount.load() + uint64_t{1};
  /// The number of each path's parent, by the path's number.
  uint32_t *Callers =
      static_cast<uint32_t *>(mapMemory(PathCount * sizeof(uint32_t)));
  size_t Depth = 0;
};
} // namespace

void takeBlocksOfLibraries(BlockTable &Table, void (*Visit)(Block)) {
  LibraryBlockFinder Finder(Table, Visit);
  for (size_t I = 0; I < LibraryData.Count; ++I)
    Finder.searchFrom(LibraryData.Ranges[I]);
}

} // namespace cygnet::runtime
