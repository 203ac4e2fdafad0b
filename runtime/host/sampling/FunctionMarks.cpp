//===- FunctionMarks.cpp - The probed function that holds an address ------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/sampling/FunctionMarks.h"
#include "cygnet/Layout.h"
#include "host/base/System.h"
#include "host/base/Text.h"

namespace cygnet::runtime {

namespace {
/// The section .eh_frame_hdr, in the one encoding that linkers write.
struct UnwindIndex {
  /// The version is 1. The three fields below are then encoded as
  /// pcrel|sdata4, udata4 and datarel|sdata4.
  static constexpr uint8_t UsualEncodings[] = {1, 0x1b, 0x03, 0x3b};
  /// Both offsets count from the start of the section.
  struct Entry {
    int32_t Function, Description;
  };

  uint8_t Encodings[4];
  int32_t Descriptions;
  uint32_t Count;

  bool isUsual() const {
    for (size_t Index = 0; Index < sizeof(Encodings); ++Index)
      if (Encodings[Index] != UsualEncodings[Index])
        return false;
    return true;
  }
  /// The entries are sorted by address.
  const Entry &entry(size_t Index) const {
    return reinterpret_cast<const Entry *>(this + 1)[Index];
  }
  uintptr_t startOf(size_t Index) const {
    return reinterpret_cast<uintptr_t>(this) + entry(Index).Function;
  }
  /// A frame description entry (FDE) has its own length, the offset of its CIE,
  /// the function's start and the function's size, in 32 bits each.
  uintptr_t endOf(size_t Index) const {
    const char *Description =
        reinterpret_cast<const char *>(this) + entry(Index).Description;
    return startOf(Index) + reinterpret_cast<const uint32_t *>(Description)[3];
  }
  /// The number of functions that start at or before \p Address.
  size_t countUpTo(uintptr_t Address) const {
    size_t Low = 0;
    for (size_t High = Count; Low < High;) {
      size_t Middle = (Low + High) / 2;
      if (startOf(Middle) <= Address)
        Low = Middle + 1;
      else
        High = Middle;
    }
    return Low;
  }
};
} // namespace

MarkedFunction findMarkedFunction(const LoadedImage &Image, uintptr_t Address) {
  const auto *Functions =
      static_cast<const UnwindIndex *>(Image.findSegment(PT_GNU_EH_FRAME));
  size_t Count =
      Functions && Functions->isUsual() ? Functions->countUpTo(Address) : 0;
  if (!Count || Address >= Functions->endOf(Count - 1))
    return {};

  // Only a page that holds part of a function is sure to be mapped.
  uintptr_t Start = Functions->startOf(Count - 1);
  uintptr_t MarkAt = Start - sizeof(layout::FunctionMark);
  auto SharesPageWithMark = [&](uintptr_t Code) {
    return Code / SmallestPageBytes == MarkAt / SmallestPageBytes;
  };
  if (!SharesPageWithMark(Start) &&
      !(Count > 1 && SharesPageWithMark(Functions->endOf(Count - 2) - 1)))
    return {};
  layout::FunctionMark Mark = 0;
  copyBytes(&Mark, reinterpret_cast<const void *>(MarkAt), sizeof(Mark));
  return {Mark, reinterpret_cast<const uint8_t *>(Start),
          reinterpret_cast<const uint8_t *>(Functions->endOf(Count - 1))};
}

} // namespace cygnet::runtime
