//===- Text.h - Strings without libc --------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_BASE_TEXT_H
#define CYGNET_HOST_BASE_TEXT_H

#include "cygnet/Format.h"
#include <linux/limits.h>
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

inline void copyBytes(void *To, const void *From, size_t Size) {
  for (size_t I = 0; I < Size; ++I)
    static_cast<char *>(To)[I] = static_cast<const char *>(From)[I];
}

inline bool areEqual(const void *Left, const void *Right, size_t Size) {
  for (size_t I = 0; I < Size; ++I)
    if (static_cast<const char *>(Left)[I] !=
        static_cast<const char *>(Right)[I])
      return false;
  return true;
}

/// Returns what follows \p Prefix in \p String, or null if it starts otherwise.
inline const char *skipPrefix(const char *String, const char *Prefix) {
  while (*Prefix)
    if (*String++ != *Prefix++)
      return nullptr;
  return String;
}

inline bool startsWith(const char *String, const char *Prefix) {
  return skipPrefix(String, Prefix);
}

inline bool isEqual(const char *Left, const char *Right) {
  const char *Rest = skipPrefix(Left, Right);
  return Rest && !*Rest;
}

/// Returns what follows the first \p Part in \p String, or null if there is
/// none.
inline const char *skipPast(const char *String, const char *Part) {
  for (; *String; ++String)
    if (const char *Rest = skipPrefix(String, Part))
      return Rest;
  return nullptr;
}

inline const char *baseName(const char *Path) {
  const char *Name = Path;
  for (; *Path; ++Path)
    if (*Path == '/')
      Name = Path + 1;
  return Name;
}

inline bool endsWith(const char *String, const char *Suffix) {
  size_t Size = lengthOf(String), SuffixSize = lengthOf(Suffix);
  return Size >= SuffixSize && isEqual(String + Size - SuffixSize, Suffix);
}

inline bool isDigit(char Character) {
  return Character >= '0' && Character <= '9';
}

/// Takes decimal digits off \p String. Returns false if there are none, or too
/// many.
inline bool takeNumber(const char *&String, uint64_t &Number) {
  const char *Start = String;
  for (Number = 0; isDigit(*String); ++String)
    if (__builtin_mul_overflow(Number, 10, &Number) ||
        __builtin_add_overflow(Number, *String - '0', &Number))
      return false;
  return String != Start;
}

inline const char *skipBlanks(const char *Text) {
  while (*Text == ' ' || *Text == '\t' || *Text == '\r')
    ++Text;
  return Text;
}

inline bool isAtEnd(const char *Text) { return !*skipBlanks(Text); }

inline bool parseCount(const char *Text, uint64_t &Count) {
  Text = skipBlanks(Text);
  return takeNumber(Text, Count) && isAtEnd(Text);
}

/// A string of fixed capacity. It drops what does not fit, and isCut() then
/// returns true.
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

  FixedString &truncate(size_t KeptBytes) {
    Size = KeptBytes;
    IsCut = false;
    Data[Size] = '\0';
    return *this;
  }
  FixedString &clear() { return truncate(0); }
  const char *data() const { return Size ? Data : ""; }
  size_t size() const { return Size; }
  bool isCut() const { return IsCut; }

private:
  size_t Size = 0;
  bool IsCut = false;
  // The union keeps the compiler from zeroing the array by a call to memset,
  // and lets a static string do without a constructor.
  union {
    char Unset = '\0';
    char Data[Capacity];
  };
};

using PathString = FixedString<PATH_MAX>;

} // namespace cygnet::runtime

#endif // CYGNET_HOST_BASE_TEXT_H
