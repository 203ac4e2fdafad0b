//===- Run.cpp - The processes that belong together -----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/output/Run.h"

#include "host/base/Random.h"
#include "host/base/Settings.h"

#include <elf.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

namespace cygnet::runtime {

static uint64_t hashOfFileName() {
  return hashText(settings().ProfileFile.data());
}

void findRun(Run &Found, uint64_t NewId) {
  const char *Text = secure_getenv("CYGNET_RUN");
  uint64_t Hash = 0;
  Found.IsInherited = Text && takeNumber(Text, Found.Id) && *Text++ == ':' &&
                      takeNumber(Text, Hash) && *Text++ == ':';
  Found.SharesFileName = Found.IsInherited && Hash == hashOfFileName();
  if (!Found.IsInherited)
    Found.Id = NewId;
  // The folder may be out of reach for another user, or in a container.
  if (Found.SharesFileName &&
      kernel(SYS_faccessat, AT_FDCWD, Text, W_OK) == 0) {
    Found.Folder << Text;
    return;
  }
  static char Current[PATH_MAX];
  Found.Folder << (kernel(SYS_getcwd, Current, PATH_MAX) < 0 ? "." : Current);
}

/// Some programs look for the auxiliary vector past the environment's end.
static size_t bytesOfAuxiliaryVector(char **EnvironmentsEnd) {
  const auto *Vector = reinterpret_cast<Elf64_auxv_t *>(EnvironmentsEnd + 1);
  size_t Count = 0;
  while (Vector[Count].a_type != AT_NULL)
    ++Count;
  return Count * sizeof(Elf64_auxv_t);
}

// `setenv` is of no use here: it calls the program's `malloc` before that has
// started, and shells have one of their own.
void announceRun(const Run &Joined, char **FirstEnvironment) {
  static FixedString<PATH_MAX + 64> Variable;
  Variable << "CYGNET_RUN=" << Joined.Id << ':' << hashOfFileName() << ':'
           << Joined.Folder.data();
  char **Old = environ, *Entry = const_cast<char *>(Variable.data());
  size_t Count = 0;
  for (; Old && Old[Count]; ++Count)
    if (startsWith(Old[Count], "CYGNET_RUN=")) {
      if (!isEqual(Old[Count], Entry))
        Old[Count] = Entry;
      return;
    }
  size_t VectorBytes =
      Old && Old == FirstEnvironment ? bytesOfAuxiliaryVector(Old + Count) : 0;
  auto *New = static_cast<char **>(mapMemory(
      (Count + 2) * sizeof(char *) + VectorBytes + sizeof(Elf64_auxv_t)));
  if (!New)
    return;
  copyBytes(New, Old, Count * sizeof(char *));
  New[Count] = Entry;
  if (VectorBytes)
    copyBytes(New + Count + 2, Old + Count + 1, VectorBytes);
  __atomic_store_n(&environ, New, __ATOMIC_RELEASE);
}

} // namespace cygnet::runtime
