//===- SharedLinkage.cpp - The runtime as a shared library ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/base/Text.h"
#include "host/libc/Linkage.h"
#include "host/loader/LoadedImage.h"
#include "host/tree/Context.h"

#include <dlfcn.h>

namespace cygnet::runtime {

bool isWrappedByLinker() { return false; }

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

bool isBeingUnloaded() {
  if (!RunExitHandlersOf || IsExiting.load())
    return false;
  // That is the only way to take the handler off the list.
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
    Image.makeUnique(CYGNET_ENTRY_NAME(thread));
    Image.makeUnique(CYGNET_ENTRY_NAME(thread_at_exit));
  });
  if (!HasProgram)
    listenForExit();
  // This call may allocate, so it is left out where it is sure to be needless.
  else if (!IsNeededByProgram && *OwnPath)
    dlopen(OwnPath, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
  return HasProgram;
}

static void doNothing() {}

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

/// The loader relocates the runtime before all that needs it, so this resolver
/// runs before theirs.
extern "C" __attribute__((no_sanitize("address", "thread", "undefined"))) auto
__cygnet_resolve_first() -> void (*)() {
  if (!CYGNET_ENTRY(thread).Current)
    CYGNET_ENTRY(thread).Current = cygnet::runtime::SuspendedRow;
  return cygnet::runtime::doNothing;
}

extern "C" __attribute__((ifunc("__cygnet_resolve_first"))) void
__cygnet_resolved_first();

/// The loader calls a resolver only for a function that is used.
__attribute__((used, retain)) static void (*const UseOfResolver)() =
    __cygnet_resolved_first;
