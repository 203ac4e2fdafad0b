//===- Text.h - Strings without libc --------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_TEXT_H
#define CYGNET_HOST_TEXT_H

#include "cygnet/Format.h"
#include <stddef.h>

namespace cygnet::runtime {

inline size_t lengthOf(const char *String) {
  size_t Size = 0;
  while (String[Size])
    ++Size;
  return Size;
}

inline format::Text textOf(const char *String) {
  return {String, lengthOf(String)};
}

/// What follows \p Start in \p String, or null if it starts otherwise.
inline const char *after(const char *String, const char *Start) {
  while (*Start)
    if (*String++ != *Start++)
      return nullptr;
  return String;
}

inline const char *baseName(const char *Path) {
  const char *Name = Path;
  for (; *Path; ++Path)
    if (*Path == '/')
      Name = Path + 1;
  return Name;
}

/// Takes decimal digits off \p String. False if there are none, or too many.
inline bool takeNumber(const char *&String, uint64_t &Number) {
  const char *Start = String;
  for (Number = 0; *String >= '0' && *String <= '9'; ++String)
    if (__builtin_mul_overflow(Number, 10, &Number) ||
        __builtin_add_overflow(Number, *String - '0', &Number))
      return false;
  return String != Start;
}

/// A string that is cut short, and says so, rather than grow.
template <size_t Capacity> class FixedString {
public:
  FixedString &operator<<(char Character) {
    if (Size + 1 < Capacity)
      Data[Size++] = Character;
    else
      IsCut = true;
    Data[Size] = '\0';
    return *this;
  }
  FixedString &operator<<(const char *String) {
    while (*String)
      *this << *String++;
    return *this;
  }
  FixedString &operator<<(uint64_t Number) { return digits(Number, 10); }
  FixedString &digits(uint64_t Number, unsigned Base) {
    if (Number >= Base)
      digits(Number / Base, Base);
    return *this << "0123456789abcdef"[Number % Base];
  }

  void truncate(size_t Kept) {
    Size = Kept;
    IsCut = false;
    Data[Size] = '\0';
  }
  const char *data() const { return Size ? Data : ""; }
  size_t size() const { return Size; }
  bool isCut() const { return IsCut; }

private:
  size_t Size = 0;
  bool IsCut = false;
  // A union, so that it is not zeroed, which would be a call to memset, and so
  // that a static one needs no constructor.
  union {
    char Unset = '\0';
    char Data[Capacity];
  };
};

} // namespace cygnet::runtime

#endif // CYGNET_HOST_TEXT_H
