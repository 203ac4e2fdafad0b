//===- DeviceCounts.h - The counts read from devices ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_DEVICES_DEVICECOUNTS_H
#define CYGNET_HOST_DEVICES_DEVICECOUNTS_H

#include "host/base/System.h"
#include "host/base/Text.h"
#include "host/tree/Annexes.h"

/// This runs \p Run at exit, or when \p Library is closed.
extern "C" int __cxa_atexit(void (*Run)(void *), void *Argument, void *Library);

namespace cygnet::runtime {

/// The profile says that device counts are missing while any file is open. A
/// file with device counters is open until they have been read for the last
/// time.
void openCountedFile() EXCLUDES(FiguresLock);
void closeCountedFile();

/// Counts a call of \p Path whose work went to a device. The probe of a target
/// region's host version counts those that did not.
inline void countDeviceLaunch(Node &Path) {
  if (format::isTarget(Path.kind()))
    excludeCall<&format::Transfer::OnHost>(Path);
  record(Path.slowCalls());
}

/// One source file's table in the memory of one device.
class TableReader {
public:
  /// Reads the table, and keeps its counts under \p Unit. If it cannot, the
  /// profile says so.
  void read(const void *Unit, layout::DeviceApi Api, int Device)
      EXCLUDES(FiguresLock);

protected:
  ~TableReader() = default;

private:
  /// \p Table stays null if the file counts nothing on this device.
  virtual bool findTable(char *&Table) = 0;
  virtual bool copy(void *ToHost, const void *FromDevice, size_t Bytes) = 0;

  bool tryToRead(const void *Unit, layout::DeviceApi Api, int Device);
};

/// Notes that the device's counters are about to go back to 0.
void noteDeviceReset(const void *Unit, int Device) EXCLUDES(FiguresLock);

/// A forked child has none of its parent's counts or open files.
void forgetDeviceCounts() EXCLUDES(FiguresLock);

/// Devices with higher numbers are not read.
inline constexpr int MostDevices = 64;

/// At exit, a kernel has this long to end before its counts are given up.
inline constexpr uint64_t ExitPatienceNs = 500 * Millisecond;

/// Returns false if \p IsDone has not come true after \p PatienceNs.
template <typename Test> bool pollUntil(uint64_t PatienceNs, Test IsDone) {
  for (uint64_t EndNs = monotonicNs() + PatienceNs; !IsDone();) {
    uint64_t NowNs = monotonicNs();
    if (NowNs >= EndNs)
      return false;
    sleepUntil(NowNs + 200 * Microsecond);
  }
  return true;
}

} // namespace cygnet::runtime

#endif // CYGNET_HOST_DEVICES_DEVICECOUNTS_H
