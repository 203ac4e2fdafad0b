//===- LibraryData.cpp - Where libc and the C++ library keep pointers -----===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/heap/LibraryData.h"
#include "host/base/Text.h"
#include "host/loader/LoadedImage.h"
#include <locale.h>
#include <pthread.h>
#include <stdio.h>

#define CYGNET_VARIABLE(Visibility, Name, Symbol)                              \
  extern __attribute__((weak, visibility(Visibility)))                         \
  const void *const Name[] asm(Symbol)

// Only a static libc has these.
CYGNET_VARIABLE("hidden", FirstThreadVector, "_dl_static_dtv");
CYGNET_VARIABLE("hidden", GlobalCLocale, "_nl_global_locale");
CYGNET_VARIABLE("hidden", LoadersNamespaces, "_dl_ns");
CYGNET_VARIABLE("hidden", ProgramHeaders, "_dl_phdr");
CYGNET_VARIABLE("hidden", ArgumentCount, "__libc_argc");
CYGNET_VARIABLE("hidden", LocaleFiles, "_nl_locale_file_list");
CYGNET_VARIABLE("hidden", ThreadKeys, "__pthread_keys");
CYGNET_VARIABLE("hidden", Capabilities, "_dl_hwcap");
CYGNET_VARIABLE("hidden", StartOfPointers, "__start___libc_freeres_ptrs");
CYGNET_VARIABLE("hidden", EndOfPointers, "__stop___libc_freeres_ptrs");

CYGNET_VARIABLE("default", GlobalLocale, "_ZNSt6locale9_S_globalE");
CYGNET_VARIABLE("default", NarrowInput, "_ZSt3cin");
CYGNET_VARIABLE("default", NarrowOutput, "_ZSt4cout");
CYGNET_VARIABLE("default", NarrowErrors, "_ZSt4cerr");
CYGNET_VARIABLE("default", WideInput, "_ZSt4wcin");
CYGNET_VARIABLE("default", WideOutput, "_ZSt5wcout");
CYGNET_VARIABLE("default", WideErrors, "_ZSt5wcerr");

namespace cygnet::runtime {

void LibraryData::add(const void *Start, size_t Bytes) {
  if (Start && Bytes && Count < sizeof(Ranges) / sizeof(AddressRange))
    Ranges[Count++] = {Start, Bytes};
}

static bool isStandardLibrary(const char *Path) {
  static constexpr const char *Prefixes[] = {
      "libc.so",      "libpthread.so", "libdl.so",     "ld-linux",
      "libstdc++.so", "libc++.so",     "libc++abi.so", "libgcc_s.so"};
  for (const char *Prefix : Prefixes)
    if (startsWith(baseName(Path), Prefix))
      return true;
  return false;
}

void LibraryData::addSharedLibraries() {
  LoadedImage::forEach([&](const LoadedImage &Image) {
    const dl_phdr_info &Info = Image.info();
    for (int I = 0; isStandardLibrary(Image.path()) && I < Info.dlpi_phnum; ++I)
      if (const auto &Segment = Info.dlpi_phdr[I];
          Segment.p_type == PT_LOAD && (Segment.p_flags & PF_W))
        add(reinterpret_cast<void *>(Info.dlpi_addr + Segment.p_vaddr),
            Segment.p_memsz);
      else if (Segment.p_type == PT_TLS)
        add(Info.dlpi_tls_data, Segment.p_memsz);
  });
}

/// Adds all from the lowest to the highest of the \p Known variables. The
/// linker puts the runtime's variables before the program's, so a span that has
/// those is not the library's alone.
void LibraryData::addSpan(std::initializer_list<const void *> Known) {
  static char OfRuntime, InitializedOfRuntime = 1;
  auto *First = static_cast<const char *>(*Known.begin()), *Last = First;
  for (const void *Variable : Known) {
    First = smaller(First, static_cast<const char *>(Variable));
    Last = larger(Last, static_cast<const char *>(Variable));
  }
  for (const char *Own : {&OfRuntime, &InitializedOfRuntime})
    if (First < Own && Own < Last)
      return;
  add(First, Last - First);
}

/// The linker puts the variables of libc's archive next to each other: in
/// `.data`, in `.bss` and, for an old glibc, in its common block. Their order
/// varies, but the known ones are spread over all that lead to blocks.
void LibraryData::addStaticLibc() {
  if (!FirstThreadVector)
    return;
  addSpan({GlobalCLocale, LoadersNamespaces});
  addSpan({ThreadKeys, Capabilities});
  addSpan({FirstThreadVector, ProgramHeaders, ArgumentCount, LocaleFiles});
  add(LocaleFiles, (LC_IDENTIFICATION + 1) * sizeof(void *));
  for (const FILE *Stream : {stdin, stdout, stderr})
    add(Stream, sizeof(FILE));
  // Before glibc 2.38, some pointers have a section of their own.
  add(StartOfPointers, (EndOfPointers - StartOfPointers) * sizeof(void *));
}

/// Few of libstdc++'s variables lead to blocks. The sizes are those of its ABI.
void LibraryData::addStaticLibstdcxx() {
  constexpr size_t BufferOfOutput = 30, BufferOfInput = 31, BufferBytes = 240;
  auto AddStream = [&](const void *const *Stream, size_t BufferWord) {
    if (!Stream)
      return;
    add(Stream, BufferWord * sizeof(void *));
    add(Stream[BufferWord], BufferBytes);
  };
  add(GlobalLocale, sizeof(void *));
  AddStream(NarrowInput, BufferOfInput);
  AddStream(WideInput, BufferOfInput);
  AddStream(NarrowOutput, BufferOfOutput);
  AddStream(WideOutput, BufferOfOutput);
  AddStream(NarrowErrors, BufferOfOutput);
  AddStream(WideErrors, BufferOfOutput);
}

/// glibc's record of a thread leads to the texts of `strerror`, and to the
/// tables of keys. Any other thread frees those when it ends.
void LibraryData::addMainThread() {
  if (kernel(SYS_gettid) == kernel(SYS_getpid))
    add(reinterpret_cast<void *>(pthread_self()),
        threadRecordBytes(pthread_self()));
}

} // namespace cygnet::runtime
