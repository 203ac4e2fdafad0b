//===- Search.cpp - Finding MPI among the loaded files --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/mpi/Search.h"
#include "host/base/Caveats.h"
#include "host/base/Text.h"
#include "host/libc/Linkage.h"
#include "host/libc/Wrapped.h"
#include "host/loader/LoadedImage.h"
#include "host/mpi/HandleTable.h"
#include "host/mpi/Interceptors.h"
#include "host/mpi/Library.h"

namespace cygnet::runtime {

static Shared<bool> FollowsLoads;
static __thread bool HasLoadedFile;

// The loader's lock guards these, since each search runs inside
// dl_iterate_phdr.

/// The files that have been searched since one was last unloaded, by address.
static HandleTable<bool> SearchedFiles;
static uint64_t FilesUnloaded;
static const void *MpiTypeSize;

static bool isIntercepted(const char *Symbol, const SymbolTable &Library) {
  // Most symbols are ruled out by their first letter.
  if ((*Symbol | ' ') != 'm' && *Symbol != 'P')
    return false;
  layout::MpiName Name(Symbol);
  // The interceptor passes on no floating-point value.
  if (!Name || !Library.find(Name.profiling()) ||
      startsWith(Name.stem(), "Wti") || isEqual(Name.stem(), "Pcontrol"))
    return false;
  // Fortran's bindings may call the profiling interface, where their calls must
  // be measured.
  return !Name.IsProfiling ||
         (!Name.IsFortran &&
          MpiFunction(Symbol).Form->Action != MpiAction::None);
}

/// Returns false if some of the file's functions cannot be intercepted.
static bool interceptMpiIn(const SymbolTable &File,
                           const SymbolTable &Library) {
  size_t Bytes = File.symbolCount() * sizeof(Interposer), Count = 0;
  Interposer *Found = nullptr;
  void *Unused = nullptr;
  bool AreAllFound = true;
  File.forEachFunction([&](const char *Symbol) {
    if (!AreAllFound || !isIntercepted(Symbol, Library))
      return;
    if (!Found)
      Found = static_cast<Interposer *>(mapMemory(Bytes));
    void *Stub = Found ? stubForMpi(File.find(Symbol), Symbol) : nullptr;
    if ((AreAllFound = Stub))
      Found[Count++] = {Symbol, Stub, &Unused};
  });
  if (Count)
    AreAllFound &= interpose(File, Found, Count);
  if (Found)
    unmapMemory(Found, Bytes);
  return AreAllFound;
}

static void interceptMpiOf(const LoadedImage &Library) {
  if (const void *TypeSize = Library.find("PMPI_Type_size");
      TypeSize != MpiTypeSize) {
    MpiTypeSize = TypeSize;
    ProgramsMpi.use(Library, Library.path());
  }
  if (FilesUnloaded != Library.info().dlpi_subs)
    SearchedFiles.clear();
  FilesUnloaded = Library.info().dlpi_subs;
  // An MPI that is part of the program is called without a binding.
  bool AreAllSeen = *Library.path();
  LoadedImage::forEach([&](const LoadedImage &File) {
    HandleKey Key{File.range().Start};
    const void *OwnTypeSize = File.find("PMPI_Type_size");
    // A second MPI, as beneath an adapter, has handles of its own.
    if (!SearchedFiles.find(Key) &&
        (!OwnTypeSize || OwnTypeSize == MpiTypeSize))
      AreAllSeen &= interceptMpiIn(File, Library);
    SearchedFiles.put(Key, true);
  });
  if (!AreAllSeen)
    addCaveat(CaveatCode::MpiNotIntercepted);
}

/// Returns whether the process has an MPI that can be intercepted.
static bool findAndInterceptMpi() {
  for (;;) {
    uint64_t FilesLoaded = 0;
    bool HasMpi = false, IsDone = false;
    LoadedImage::forEach([&](const LoadedImage &File) {
      FilesLoaded = File.info().dlpi_adds;
      HasMpi = HasMpi || File.find("PMPI_Type_size");
    });
    if (!HasMpi)
      return false;
    // A file that another thread is still relocating must not be patched.
    waitForLoads();
    LoadedImage::forEach([&](const LoadedImage &File) {
      if (!IsDone && File.info().dlpi_adds == FilesLoaded &&
          (IsDone = File.find("PMPI_Type_size")))
        interceptMpiOf(File);
    });
    if (IsDone)
      return true;
  }
}

void searchForMpi() {
  FollowsLoads.store(!isWrappedByLinker());
  if ((isWrappedByLinker() || !findAndInterceptMpi()) && ProgramsMpi.isFound())
    addCaveat(CaveatCode::MpiNotIntercepted);
}

void searchForMpiIfLoaded() {
  if (!HasLoadedFile)
    return;
  HasLoadedFile = false;
  findAndInterceptMpi();
}

void noteUnseenMpi() {
  if (ProgramsMpi.isFound())
    return;
  searchForMpiIfLoaded();
  if (ProgramsMpi.isFound())
    addCaveat(CaveatCode::MpiNotIntercepted);
}

/// Another thread may have held the loader's lock at the fork.
void restartMpiSearchInChild() { HasLoadedFile = false; }

// A sanitizer calls `dlsym` before it has started.

extern "C" __attribute__((used, no_sanitize("address", "thread"))) void
__cygnet_before_dlsym() {
  if (HasLoadedFile)
    searchForMpiIfLoaded();
}

extern "C" __attribute__((used)) void __cygnet_before_dlopen() {
  searchForMpiIfLoaded();
  HasLoadedFile = FollowsLoads.load();
}

CYGNET_FRAMELESS_INTERCEPTOR("dlsym", "__cygnet_before_dlsym");
CYGNET_FRAMELESS_INTERCEPTOR("dlopen", "__cygnet_before_dlopen");

} // namespace cygnet::runtime
