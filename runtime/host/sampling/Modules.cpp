//===- Modules.cpp - The files that sampled code came from ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/sampling/Modules.h"
#include "host/base/Arena.h"
#include "host/base/System.h"
#include "host/base/Tasks.h"
#include "host/base/Text.h"
#include "host/sampling/LoadedObject.h"
#include <fcntl.h>
#include <link.h>
#include <sys/auxv.h>
#include <sys/stat.h>

namespace cygnet::runtime {

#if CYGNET_FINDS_LOADED_OBJECTS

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

static format::Text findBuildId(const dl_find_object &Loaded, bool IsProgram) {
  const auto *Segments =
      reinterpret_cast<const ElfW(Phdr) *>(getauxval(AT_PHDR));
  size_t Count = getauxval(AT_PHNUM);
  if (!IsProgram) {
    const auto *Start = static_cast<const char *>(Loaded.dlfo_map_start);
    if (!startsWith(Start, ELFMAG))
      return {};
    const auto &Header = *reinterpret_cast<const ElfW(Ehdr) *>(Start);
    Segments = reinterpret_cast<const ElfW(Phdr) *>(Start + Header.e_phoff);
    Count = Header.e_phnum;
  }
  format::Text BuildId;
  for (size_t I = 0; I < Count && !BuildId.Size; ++I)
    if (Segments[I].p_type == PT_NOTE)
      BuildId = findBuildIdNote(
          reinterpret_cast<const char *>(Loaded.dlfo_link_map->l_addr +
                                         Segments[I].p_vaddr),
          Segments[I].p_memsz);
  return BuildId;
}

/// Gives an absolute path, which is valid until the next call.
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

static KnownModule *addModule(const dl_find_object &Loaded)
    REQUIRES(StructureLock) {
  const link_map &Library = *Loaded.dlfo_link_map;
  format::Text Name = textOf(Library.l_name);
  format::Text File = textOf(findFile(Library.l_name));
  format::Text BuildId = findBuildId(Loaded, /*IsProgram=*/!Name.Size);
  live::Ref<char> KeptName = live::appendText(Name, Priority::Low),
                  KeptFile = live::appendText(File, Priority::Low),
                  KeptId = live::appendText(BuildId, Priority::Low);
  auto *Added = KeptName && KeptFile && KeptId
                    ? live::append<KnownModule>(Priority::Low)
                    : nullptr;
  if (!Added)
    return nullptr;
  Added->LoadedName = live::at(KeptName);
  Added->LoadBias = Library.l_addr;
  Added->File = KeptFile;
  Added->BuildId = KeptId;
  Added->BuildIdBytes = BuildId.Size;
  if (struct stat Status;
      kernel(SYS_newfstatat, AT_FDCWD, File.Data, &Status, 0) == 0) {
    Added->FileSize = Status.st_size;
    Added->ModifiedUnixSeconds = Status.st_mtime;
  }
  Added->Number = ++live::own().header().ModuleCount;
  Added->Older = NewestModule.load();
  NewestModule.store(live::list(Added));
  return Added;
}

static const KnownModule *findKnownModule(const link_map &Library) {
  for (const KnownModule *Known = NewestModule.load(); Known && Known->Number;
       Known = Known->Older)
    if (Known->LoadBias == Library.l_addr &&
        isEqual(Known->LoadedName, Library.l_name))
      return Known;
  return nullptr;
}

const KnownModule *findModule(uintptr_t Address) {
  dl_find_object Loaded;
  if (!findLoadedObject(Address, Loaded))
    return nullptr;
  const KnownModule *Known = findKnownModule(*Loaded.dlfo_link_map);
  if (Known || !hasRoom(sizeof(KnownModule), Priority::Low))
    return Known;
  ScopedLock Changing(StructureLock);
  Known = findKnownModule(*Loaded.dlfo_link_map);
  return Known ? Known : addModule(Loaded);
}

#else
const KnownModule *findModule(uintptr_t) { return nullptr; }
#endif

} // namespace cygnet::runtime
