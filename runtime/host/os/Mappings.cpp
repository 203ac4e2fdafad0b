//===- Mappings.cpp - The kernel's list of the process's mappings ---------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/os/Mappings.h"

#include <sys/auxv.h>

namespace cygnet::runtime {

char MappingReader::nextByte() {
  if (Taken >= Size) {
    Size = kernel(SYS_read, File.number(), Buffer, sizeof(Buffer));
    Taken = 0;
  }
  return Size > 0 ? Buffer[Taken++] : '\0';
}

uintptr_t MappingReader::nextAddress() {
  uintptr_t Address = 0;
  for (char Digit; (Digit = nextByte()) && Digit != '-' && Digit != ' ';)
    Address = Address * 16 + (isDigit(Digit) ? Digit - '0' : Digit - 'a' + 10);
  return Address;
}

/// The kernel writes a newline in a path in octal.
static void addUnescaped(PathString &Path, char Byte) {
  constexpr char Newline[] = "\\012";
  Path << Byte;
  if (Byte == '2' && endsWith(Path.data(), Newline))
    Path.truncate(Path.size() - lengthOf(Newline)) << '\n';
}

bool MappingReader::next(AddressRange &Mapped, PathString *Path) {
  Mapped.Start = nextAddress();
  Mapped.End = nextAddress();
  if (Path)
    Path->clear();
  for (char Byte; (Byte = nextByte()) && Byte != '\n';)
    if (Path && (Path->size() || Byte == '/'))
      addUnescaped(*Path, Byte);
  return Mapped.End;
}

const char *programPath() {
  static PathString Path;
  static bool IsRead;
  if (IsRead)
    return Path.data();
  IsRead = true;
  // /proc/self/exe would name the loader after a start as `ld.so ./app`.
  uintptr_t Entry = getauxval(AT_ENTRY);
  MappingReader Mappings;
  AddressRange Mapped;
  while (Mappings.next(Mapped, &Path) && Entry >= Mapped.End)
    continue;
  return Path.data();
}

} // namespace cygnet::runtime
