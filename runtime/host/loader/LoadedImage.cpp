//===- LoadedImage.cpp - A loaded file, and how it is bound ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/loader/LoadedImage.h"

#include "host/base/System.h"
#include "host/base/Text.h"

#include <sys/auxv.h>
#include <sys/mman.h>

namespace cygnet::runtime {

static const ElfW(Phdr) * findHeader(const dl_phdr_info &Info, uint32_t Type) {
  for (int I = 0; I < Info.dlpi_phnum; ++I)
    if (Info.dlpi_phdr[I].p_type == Type)
      return &Info.dlpi_phdr[I];
  return nullptr;
}

static const void *startOf(const dl_phdr_info &Info, uint32_t Type) {
  const auto *Segment = findHeader(Info, Type);
  return reinterpret_cast<const void *>(
      Segment ? Info.dlpi_addr + Segment->p_vaddr : 0);
}

LoadedImage::LoadedImage(const dl_phdr_info &Info)
    : SymbolTable(Info.dlpi_addr,
                  static_cast<const ElfW(Dyn) *>(startOf(Info, PT_DYNAMIC))),
      Info(Info) {}

const void *LoadedImage::findSegment(uint32_t Type) const {
  return startOf(Info, Type);
}

const ElfW(Phdr) * LoadedImage::segmentAt(uintptr_t Address) const {
  for (int I = 0; I < Info.dlpi_phnum; ++I)
    if (const auto &Part = Info.dlpi_phdr[I];
        Part.p_type == PT_LOAD &&
        Address - Info.dlpi_addr - Part.p_vaddr < Part.p_memsz)
      return &Part;
  return nullptr;
}

AddressRange LoadedImage::range() const {
  AddressRange All(findSegment(PT_LOAD), 0);
  for (int I = 0; I < Info.dlpi_phnum; ++I)
    if (const auto &Part = Info.dlpi_phdr[I]; Part.p_type == PT_LOAD)
      All.End = Info.dlpi_addr + Part.p_vaddr + Part.p_memsz;
  return All;
}

int LoadedImage::protectionAt(uintptr_t Address) const {
  uintptr_t Offset = Address - Info.dlpi_addr;
  // The loader makes only the whole pages of the RELRO segment read-only.
  if (const auto *Sealed = findHeader(Info, PT_GNU_RELRO);
      Sealed && Offset >= Sealed->p_vaddr &&
      Offset < ((Sealed->p_vaddr + Sealed->p_memsz) & -getauxval(AT_PAGESZ)))
    return PROT_READ;
  uint32_t Flags = segmentAt(Address)->p_flags;
  return PROT_READ | (Flags & PF_W ? PROT_WRITE : 0) |
         (Flags & PF_X ? PROT_EXEC : 0);
}

bool LoadedImage::rebind(void **Binding, void *Value) const {
  auto Address = reinterpret_cast<uintptr_t>(Binding);
  uintptr_t Page = Address & -getauxval(AT_PAGESZ);
  int Protection = protectionAt(Address);
  bool IsSealed = !(Protection & PROT_WRITE);
  if (IsSealed && kernel(SYS_mprotect, Page, 1, Protection | PROT_WRITE) != 0)
    return false;
  storeProbeField(*Binding, Value);
  if (IsSealed)
    kernel(SYS_mprotect, Page, 1, Protection);
  return true;
}

bool interpose(const SymbolTable &Library, const Interposer *Interposers,
               size_t Count) {
  if (!Library.redirectLookups(Interposers, Count))
    return false;
  const Interposer *End = Interposers + Count;
  uintptr_t Lowest = UINTPTR_MAX, Highest = 0;
  for (const Interposer *Next = Interposers; Next != End; ++Next)
    if (auto Original = reinterpret_cast<uintptr_t>(Library.find(Next->Name))) {
      Lowest = smaller(Lowest, Original);
      Highest = larger(Highest, Original);
    }
  bool AreAllRebound = true;
  LoadedImage::forEach([&](const LoadedImage &Caller) {
    Caller.forEachBinding([&](void **Binding, const char *Name) {
      auto Bound = reinterpret_cast<uintptr_t>(*Binding);
      if (Bound < Lowest || Bound > Highest || *Binding != Library.find(Name))
        return;
      for (const Interposer *Next = Interposers; Next != End; ++Next)
        if (isEqual(Name, Next->Name))
          AreAllRebound &= Caller.rebind(Binding, Next->Replacement);
    });
  });
  return AreAllRebound;
}

} // namespace cygnet::runtime
