//===- Units.cpp - Reading device counters back ---------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/devices/Units.h"
#include "host/base/Caveats.h"
#include "host/base/System.h"
#include "host/devices/DeviceCounts.h"
#include "host/devices/DeviceMemory.h"

extern "C" int __cxa_atexit(void (*Run)(void *), void *Argument, void *Library);

namespace cygnet::runtime {

using layout::DeviceApi;
using layout::DeviceTable;

namespace {
struct Unit {
  Unit *Next;
  /// This is null once its library is gone.
  Shared<const layout::DeviceUnit *> Source;
  /// Bit N is set if CUDA device N ran a kernel since it was last read.
  Shared<uint64_t> UsedDevices;
  Shared<bool> ReadsBeforeCudaEnds;
};
} // namespace

static Shared<Unit *> FirstUnit;
static Shared<int64_t> OpenUnits;

void forgetDevices() {
  for (Unit *Listed = FirstUnit.load(); Listed; Listed = Listed->Next)
    Listed->Source.store(nullptr);
  OpenUnits.store(0);
  removeCaveat(CaveatCode::DeviceCountsPending);
  ScopedLock Changing(FiguresLock);
  forgetDeviceCounts();
}

static bool tryToRead(const Unit &Counted, int Device) {
  const layout::DeviceUnit &Source = *Counted.Source.load();
  DeviceMemory Memory(Source, Device);
  char *Address = nullptr;
  DeviceTable Head{};
  if (!Memory.findTable(Address))
    return false;
  if (!Address)
    return true;
  if (!Memory.copy(&Head, Address, sizeof(Head)) ||
      Head.Version != CYGNET_LAYOUT_VERSION ||
      Head.Bytes < sizeof(Head) + Head.Count * sizeof(uint64_t))
    return false;
  auto *Table = static_cast<DeviceTable *>(mapMemory(Head.Bytes));
  bool IsRead = Table && Memory.copy(Table, Address, Head.Bytes) &&
                keepDeviceCounts(&Counted, Source.Api, Device, *Table);
  unmapMemory(Table, Head.Bytes);
  return IsRead;
}

static void readUnit(const Unit &Counted, int Device) {
  int SavedErrno = errno;
  if (!tryToRead(Counted, Device))
    addCaveat(CaveatCode::DeviceCountsLost);
  errno = SavedErrno;
}

static void readUsedCudaDevices(void *Argument) {
  auto &Counted = *static_cast<Unit *>(Argument);
  for (uint64_t Devices = Counted.UsedDevices.exchange(0);
       Counted.Source.load() && Devices; Devices &= Devices - 1)
    readUnit(Counted, __builtin_ctzll(Devices));
}

static void closeUnit(void *Argument) {
  auto &Closing = *static_cast<Unit *>(Argument);
  const layout::DeviceUnit *Source = Closing.Source.load();
  if (!Source)
    return;
  if (Source->Api == DeviceApi::Cuda)
    readUsedCudaDevices(&Closing);
  else
    for (int Device = openMPDeviceCount(*Source); Device--;)
      readUnit(Closing, Device);
  Closing.Source.store(nullptr);
  if (OpenUnits.add(-1) == 1)
    removeCaveat(CaveatCode::DeviceCountsPending);
}

bool addDeviceUnit(const layout::DeviceUnit &Source) {
  auto *Added = create<Unit>(Priority::Essential);
  if (!Added) {
    addCaveat(CaveatCode::DeviceCountsLost);
    return false;
  }
  Added->Source.store(&Source);
  do
    Added->Next = FirstUnit.load();
  while (!FirstUnit.exchangeIf(Added->Next, Added));
  __cxa_atexit(closeUnit, Added, Source.DsoHandle);
  addCaveat(CaveatCode::DeviceCountsPending);
  return OpenUnits.add(1) == 0;
}

/// Calls \p Visit with each CUDA unit and the calling thread's device.
template <typename Visitor> static void forEachCudaUnit(Visitor Visit) {
  constexpr int MostDevices = 64;
  int Device = -1;
  for (Unit *Listed = FirstUnit.load(); Listed; Listed = Listed->Next) {
    const layout::DeviceUnit *Source = Listed->Source.load();
    if (!Source || Source->Api != DeviceApi::Cuda)
      continue;
    if (Device < 0 && (Device = currentCudaDevice(*Source)) < 0)
      return;
    if (Device < MostDevices)
      Visit(*Listed, Device);
  }
}

void noteCudaLaunch() {
  forEachCudaUnit([](Unit &Counted, int Device) {
    if (uint64_t Bit = uint64_t{1} << Device;
        !(Counted.UsedDevices.load() & Bit))
      Counted.UsedDevices.setBits(Bit);
    // CUDA has started by now, and has registered its own end.
    if (!Counted.ReadsBeforeCudaEnds.load() &&
        !Counted.ReadsBeforeCudaEnds.exchange(true))
      __cxa_atexit(readUsedCudaDevices, &Counted,
                   Counted.Source.load()->DsoHandle);
  });
}

void readBeforeCudaReset() {
  // Without a launch that succeeded, CUDA is never called.
  uint64_t UsedDevices = 0;
  for (Unit *Listed = FirstUnit.load(); Listed; Listed = Listed->Next)
    UsedDevices |= Listed->UsedDevices.load();
  if (!UsedDevices)
    return;
  forEachCudaUnit([](Unit &Counted, int Device) {
    if (uint64_t Bit = uint64_t{1} << Device;
        Counted.UsedDevices.clearBits(Bit) & Bit)
      readUnit(Counted, Device);
    noteDeviceReset(&Counted, Device);
  });
}

} // namespace cygnet::runtime
