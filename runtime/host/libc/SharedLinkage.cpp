//===- SharedLinkage.cpp - The runtime as a shared library ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/base/Text.h"
#include "host/libc/Linkage.h"
#include "host/libc/Wrapped.h"
#include "host/loader/LoadedImage.h"
#include "host/tree/Context.h"

#include <dlfcn.h>
#include <unistd.h>

namespace cygnet::runtime {

bool isWrappedByLinker() { return false; }

static constexpr const char *SlotsNames[] = {CYGNET_ENTRY_NAME(thread),
                                             CYGNET_ENTRY_NAME(thread_at_exit)};

static Shared<bool> IsExiting;
static void (*RunExitHandlersOf)(void *Owner);

/// The namespace's own copy of libc does not hear of the process's exit.
static void listenForExit() {
  void *Libc = dlmopen(LM_ID_BASE, "libc.so.6", RTLD_LAZY | RTLD_NOLOAD);
  if (!Libc)
    return;
  using Registrar = int(void (*Handler)(void *), void *Argument, void *Owner);
  if (reinterpret_cast<Registrar *>(dlsym(Libc, "__cxa_atexit"))(
          [](void *) { IsExiting.store(true); }, nullptr, &IsExiting) == 0)
    RunExitHandlersOf = reinterpret_cast<decltype(RunExitHandlersOf)>(
        dlsym(Libc, "__cxa_finalize"));
  dlclose(Libc);
}

void waitForLoads() {
  // This takes the lock that `dlopen` holds.
  Dl_info Unused;
  dladdr(&IsExiting, &Unused);
}

bool isBeingUnloaded() {
  if (!RunExitHandlersOf || IsExiting.load())
    return false;
  // Running the exit handler is the only way to unregister it.
  RunExitHandlersOf(&IsExiting);
  return true;
}

bool stayLoaded() {
  bool HasProgram = false, IsNeededByProgram = false;
  const char *OwnPath = "";
  LoadedImage::forEach([&](const LoadedImage &Image) {
    // Only the program has no path, and only the first namespace has it.
    if (!*Image.path()) {
      HasProgram = true;
      IsNeededByProgram |= Image.needs("libcygnet.so");
    }
    if (!HasProgram || !Image.contains(&IsExiting))
      return;
    OwnPath = Image.path();
    for (const char *Name : SlotsNames)
      if (ElfW(Sym) *Slots = Image.editSymbol(Name))
        Slots->st_info = ELF64_ST_INFO(STB_GNU_UNIQUE, STT_TLS);
  });
  if (!HasProgram)
    listenForExit();
  // This call may allocate, so it is left out where it is sure to be needless.
  else if (!IsNeededByProgram && *OwnPath)
    dlopen(OwnPath, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
  return HasProgram;
}

bool adoptSlots(const layout::ThreadSlots &Programs) {
  // Without `volatile`, the compiler would assume that the two names do not
  // alias.
  const layout::ThreadSlots *volatile Bound[] = {&CYGNET_ENTRY(thread),
                                                 &CYGNET_ENTRY(thread_at_exit)};
  // A binding of initial-exec TLS is the variable's offset in each thread.
  auto *Offset = reinterpret_cast<void *>(
      reinterpret_cast<uintptr_t>(&Programs) -
      reinterpret_cast<uintptr_t>(__builtin_thread_pointer()));
  bool IsAdopted = true;
  for (size_t I = 0; I < 2; ++I) {
    uintptr_t Distance = reinterpret_cast<uintptr_t>(&Programs) -
                         reinterpret_cast<uintptr_t>(Bound[I]);
    if (!Distance)
      continue;
    LoadedImage::forEach([&](const LoadedImage &Image) {
      Image.forEachBinding([&](void **Binding, const char *Name) {
        if (isEqual(Name, SlotsNames[I]))
          IsAdopted &= Image.rebind(Binding, Offset);
      });
      if (!Image.contains(&IsExiting))
        return;
      // Libraries that are loaded later find the runtime's symbol.
      ElfW(Sym) *Own = Image.editSymbol(SlotsNames[I]);
      if (Own)
        Own->st_value += Distance;
      IsAdopted &= Own != nullptr;
    });
  }
  return IsAdopted;
}

static void doNothing() {}

/// A sanitizer looks libc's functions up before any constructor runs, and must
/// find the interceptors. That is safe only while the process starts, which is
/// before libc sets `environ`, since `dlopen` may yet fail and unload them.
__attribute__((no_sanitize("address", "thread", "undefined"))) static bool
isLibraryOfStartingProgram() {
  const link_map *File = environ ? nullptr : _r_debug.r_map;
  for (File = File ? File->l_next : nullptr; File; File = File->l_next)
    if (File->l_ld == _DYNAMIC)
      return true;
  return false;
}

} // namespace cygnet::runtime

// The linker sends the compiler's own calls of memcpy and memset here, since
// the program may define those, with probes.

extern "C" void *__wrap_memcpy(void *To, const void *From, size_t Size) {
  cygnet::runtime::copyBytes(To, From, Size);
  return To;
}

extern "C" void *__wrap_memset(void *To, int Byte, size_t Size) {
  for (size_t I = 0; I < Size; ++I)
    static_cast<char *>(To)[I] = static_cast<char>(Byte);
  return To;
}

/// The loader relocates the runtime before every file that needs it, so this
/// ifunc resolver runs before their resolvers.
extern "C" __attribute__((no_sanitize("address", "thread", "undefined"))) auto
__cygnet_resolve_first() -> void (*)() {
  if (!CYGNET_ENTRY(thread).Current)
    CYGNET_ENTRY(thread).Current = cygnet::runtime::SuspendedRow;
  if (cygnet::runtime::isLibraryOfStartingProgram())
    cygnet::runtime::interceptLibcsSymbols();
  return cygnet::runtime::doNothing;
}

extern "C" __attribute__((ifunc("__cygnet_resolve_first"))) void
__cygnet_resolved_first();

/// The loader calls a resolver only for a function that is used.
__attribute__((used, retain)) static void (*const UseOfResolver)() =
    __cygnet_resolved_first;
