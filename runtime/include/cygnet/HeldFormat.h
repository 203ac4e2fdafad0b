//===- HeldFormat.h - Profiles in a file that stays mapped ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A process that may lose the right to replace its file keeps a *held file*
// mapped instead. The file is a HeldHeader followed by regions, and its numbers
// are little-endian. A process keeps its last two saves, so one of them is
// always whole, and children that can make no file of their own add theirs:
//
//   header | writer 1, save 7 | writer 1, save 8 | writer 2, save 1 | zeros
//
// A reader takes each writer's latest profile whose checksum is right.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HELDFORMAT_H
#define CYGNET_HELDFORMAT_H

#include <stdint.h>

namespace cygnet::format {

inline constexpr char HeldMagic[8] = {'\x89', 'C', 'Y', 'H',
                                      'E',    'L', 'D', '\n'};

/// The header and each region start at a multiple of this.
inline constexpr uint64_t HeldAlignment = 256;

struct HeldHeader {
  char Magic[sizeof(HeldMagic)];
  /// These are the Process fields of the process that made the file.
  uint64_t Pid;
  uint64_t BirthTicks;
  uint64_t RunId;
  /// Where the next region will start. This may be past the end of the file.
  uint64_t UsedBytes;
  /// The number of processes that have saved here.
  uint64_t Writers;
  /// The number of saves that found no room.
  uint64_t Refusals;
  /// The time at which a process began to add up the profiles of ended writers,
  /// or 0 if no process is doing so.
  uint64_t SummingSinceNs;
};

/// These two writer numbers belong to no process. SumWriter owns the sum of the
/// ended processes' profiles, and FreeWriter marks a region that may be reused.
inline constexpr uint64_t SumWriter = uint64_t{1} << 62,
                          FreeWriter = uint64_t{1} << 63;

/// This bit is set in the serial number of a child's last save.
inline constexpr uint64_t EndedBit = uint64_t{1} << 63;
/// If a serial number has both these bits, its other bits are the serial number
/// of the first sum that includes the save. The single store that sets the
/// sum's length thus moves many saves into the sum atomically.
inline constexpr uint64_t SummedBits = EndedBit | EndedBit >> 1;

constexpr bool isInSum(uint64_t Serial, uint64_t SumSerial) {
  return Serial >= SummedBits && Serial - SummedBits <= SumSerial;
}

/// A whole profile follows this header. A reader skips zeros between regions.
struct HeldRegion {
  /// The length of the region, with this header.
  uint64_t Bytes;
  /// The process, numbered from 1.
  uint64_t Writer;
  /// This grows with each save of that process.
  uint64_t Serial;
  /// The length of the profile. It is 0 while the profile is being written.
  uint64_t ProfileBytes;
};

} // namespace cygnet::format

#endif // CYGNET_HELDFORMAT_H
