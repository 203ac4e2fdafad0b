//===- Modules.cpp - The files that sampled code came from ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/addresses/Modules.h"
#include "host/base/Arena.h"
#include "host/base/System.h"
#include "host/base/Text.h"
#include "host/os/Mappings.h"
#include <fcntl.h>
#include <sys/stat.h>

namespace cygnet::runtime {

/// In a forked child, the parent's modules are zeros, which end the list.
static Shared<KnownModule *> NewestModule;

static format::Text findBuildIdNote(const char *Notes, size_t Bytes) {
  auto Padded = [](size_t Size) { return (Size + 3) & ~size_t{3}; };
  for (size_t Offset = 0; Offset + sizeof(ElfW(Nhdr)) <= Bytes;) {
    const auto &Note = *reinterpret_cast<const ElfW(Nhdr) *>(Notes + Offset);
    const char *Name = Notes + Offset + sizeof(Note);
    Offset += sizeof(Note) + Padded(Note.n_namesz) + Padded(Note.n_descsz);
    if (Offset <= Bytes && Note.n_type == NT_GNU_BUILD_ID &&
        Note.n_namesz == sizeof("GNU") && startsWith(Name, "GNU"))
      return {Name + Padded(Note.n_namesz), Note.n_descsz};
  }
  return {};
}

static format::Text findBuildId(const dl_phdr_info &Image) {
  format::Text BuildId;
  for (size_t I = 0; I < Image.dlpi_phnum && !BuildId.Size; ++I)
    if (const auto &Part = Image.dlpi_phdr[I]; Part.p_type == PT_NOTE)
      BuildId = findBuildIdNote(
          reinterpret_cast<const char *>(Image.dlpi_addr + Part.p_vaddr),
          Part.p_memsz);
  return BuildId;
}

/// Returns an absolute path, which is valid until the next call.
static const char *findFile(const char *LoadedName) REQUIRES(StructureLock) {
  static char Buffer[PATH_MAX];
  static PathString Path;
  Path.clear();
  if (!*LoadedName)
    return programPath();
  // A name with no folder at all is that of the kernel's vDSO.
  if (*LoadedName != '/' && baseName(LoadedName) != LoadedName &&
      kernel(SYS_getcwd, Buffer, PATH_MAX) > 0)
    Path << Buffer << '/';
  return (Path << LoadedName).data();
}

static KnownModule *addModule(const dl_phdr_info &Image)
    REQUIRES(StructureLock) {
  format::Text Name = textOf(Image.dlpi_name);
  format::Text File = textOf(findFile(Image.dlpi_name));
  format::Text BuildId = findBuildId(Image);
  live::Ref<char> KeptName = live::appendText(Name, Priority::Low),
                  KeptFile = live::appendText(File, Priority::Low),
                  KeptId = live::appendText(BuildId, Priority::Low);
  auto *Added = KeptName && KeptFile && KeptId
                    ? live::append<KnownModule>(Priority::Low)
                    : nullptr;
  if (!Added)
    return nullptr;
  Added->LoadedName = live::at(KeptName);
  Added->LoadBias = Image.dlpi_addr;
  Added->File = KeptFile;
  Added->BuildId = KeptId;
  Added->BuildIdBytes = BuildId.Size;
  if (struct stat Status;
      kernel(SYS_newfstatat, AT_FDCWD, File.Data, &Status, 0) == 0) {
    Added->FileSize = Status.st_size;
    Added->ModifiedUnixSeconds = Status.st_mtime;
  }
  Added->Older = NewestModule.load();
  Added->Number = (Added->Older ? Added->Older->Number : 0) + 1;
  NewestModule.store(live::list(Added));
  return Added;
}

static const KnownModule *findKnownModule(const dl_phdr_info &Image) {
  for (const KnownModule *Known = NewestModule.load(); Known && Known->Number;
       Known = Known->Older)
    if (Known->LoadBias == Image.dlpi_addr &&
        isEqual(Known->LoadedName, Image.dlpi_name))
      return Known;
  return nullptr;
}

const KnownModule *findModule(const dl_phdr_info &Image) {
  const KnownModule *Known = findKnownModule(Image);
  if (Known || StructureLock.isHeldByCaller() ||
      !hasRoom(sizeof(KnownModule), Priority::Low))
    return Known;
  ScopedLock Changing(StructureLock);
  Known = findKnownModule(Image);
  return Known ? Known : addModule(Image);
}

} // namespace cygnet::runtime
