//===- System.h - The runtime's way to the kernel -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The runtime runs inside signal handlers, inside the program's own `malloc`,
// and on threads that libc does not know. So it makes system calls itself, and
// uses no function that a program or sanitizer may have replaced.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_BASE_SYSTEM_H
#define CYGNET_HOST_BASE_SYSTEM_H

#include "cygnet/Saturating.h"
#include "host/base/SyscallFilter.h"
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stddef.h>
#include <sys/syscall.h>
#include <time.h>

namespace cygnet::runtime {

long filteredSyscall(const SystemCall &Call);

/// Makes a system call of the runtime's own, if the program's seccomp filters
/// allow it. Returns the result or a negative `errno` value, and leaves `errno`
/// alone.
template <typename... Types> long kernel(long Number, Types... Arguments) {
  return filteredSyscall({Number, {((long)Arguments)...}});
}

/// Makes a system call on the program's behalf. The call always reaches the
/// kernel, whatever the program's filters say.
template <typename... Types>
long kernelForProgram(long Number, Types... Arguments) {
  return rawSyscall(Number, ((long)Arguments)...);
}

inline constexpr uint64_t Microsecond = 1000;
inline constexpr uint64_t Millisecond = 1000 * Microsecond;
inline constexpr uint64_t Second = 1000 * Millisecond;

template <typename Type> constexpr Type smaller(Type Left, Type Right) {
  return Left < Right ? Left : Right;
}

template <typename Type> constexpr Type larger(Type Left, Type Right) {
  return Left < Right ? Right : Left;
}

/// Returns 0 if there is no such clock.
uint64_t readClockNs(clockid_t Clock);
inline uint64_t monotonicNs() { return readClockNs(CLOCK_MONOTONIC); }
inline uint64_t unixNs() { return readClockNs(CLOCK_REALTIME); }
inline timespec toTimespec(uint64_t Ns) {
  return {static_cast<time_t>(Ns / Second), static_cast<long>(Ns % Second)};
}

void sleepUntil(uint64_t MonotonicNs);

/// The soft limit on a resource such as RLIMIT_AS, or RLIM_INFINITY.
uint64_t softLimit(int Resource);

struct AddressRange {
  uintptr_t Start = 0, End = 0;

  AddressRange() = default;
  AddressRange(const void *First, size_t Bytes)
      : Start(reinterpret_cast<uintptr_t>(First)),
        End(First ? Start + Bytes : 0) {}
};

inline constexpr size_t HugePageBytes = size_t{2} << 20;

/// Returns zeroed memory, or null.
void *mapMemory(size_t Bytes);
/// Like mapMemory, but aligns a large mapping for huge pages.
void *mapAligned(size_t Bytes, int Protection);
void unmapMemory(void *Start, size_t Bytes);

/// Replaces mapped pages by private ones that are all zeros.
bool wipeMemory(void *Start, size_t Bytes, int Protection);

/// Has the kernel fault these pages in for writing. Returns false where a store
/// would raise a signal, as it does in a mapped file on a full file system.
bool prefault(const void *Start, size_t Bytes);

/// Returns false if a load from one of these bytes would raise a signal.
bool isReadable(const void *Start, size_t Bytes);

/// Has the kernel copy bytes that another thread may unmap. Returns their
/// number, or a negative `errno` value.
long copySafely(void *To, const void *From, size_t Bytes);

/// Every page size is a multiple of SmallestPageBytes, and divides
/// LargestPageBytes.
inline constexpr size_t SmallestPageBytes = 4 << 10,
                        LargestPageBytes = 64 << 10;

/// \p Step must be a power of two.
constexpr uint64_t roundUp(uint64_t Number, uint64_t Step) {
  return (Number + Step - 1) & -Step;
}

/// A file descriptor or a negative `errno` value, which is closed with this
/// object.
class Descriptor {
public:
  explicit Descriptor(long Number) : Number(Number) {}
  Descriptor(const char *Path, int Flags);
  ~Descriptor();
  Descriptor(const Descriptor &) = delete;
  Descriptor &operator=(const Descriptor &) = delete;

  bool isOpen() const { return Number >= 0; }
  long number() const { return Number; }

  /// Maps the file so that stores reach it. Returns null if that fails.
  char *map(size_t Bytes) const;

private:
  long Number;
};

/// Calls \p Visit with the name of each file in \p Folder. Each caller may run
/// on only one thread at a time.
template <typename Visitor>
void forEachFileIn(const char *Folder, Visitor Visit) {
  alignas(dirent64) static char Entries[4096];
  Descriptor Listing(Folder, O_RDONLY | O_DIRECTORY);
  for (long Size; (Size = kernel(SYS_getdents64, Listing.number(), Entries,
                                 sizeof(Entries))) > 0;)
    for (long Offset = 0; Offset < Size;) {
      const auto &Entry = *reinterpret_cast<dirent64 *>(Entries + Offset);
      Visit(Entry.d_name);
      Offset += Entry.d_reclen;
    }
}

/// Returns 0 or an `errno` value. Signals must be blocked: a SIGPIPE or SIGXFSZ
/// that the write raises is discarded.
int writeAll(long File, const char *Data, size_t Size);

/// Reads the start of a file, and ends it with a null byte. Returns the number
/// of bytes read, which is 0 after any error.
size_t readFileStart(const char *Path, char *Buffer, size_t Capacity);

} // namespace cygnet::runtime

#endif // CYGNET_HOST_BASE_SYSTEM_H
