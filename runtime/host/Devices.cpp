//===- Devices.cpp - Reading device counters back -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A device can be read only while its runtime is up. Exit handlers run in the
// reverse order of their registration, so each one here is registered just
// after the runtime's own.
//===----------------------------------------------------------------------===//

#include "host/Devices.h"
#include "host/Arena.h"
#include "host/DeviceMemory.h"
#include "host/Messages.h"
#include "host/Output.h"

extern "C" int __cxa_atexit(void (*Run)(void *), void *Argument, void *Library);

namespace cygnet::runtime {

using layout::DeviceApi;
using layout::DeviceTable;

namespace {
struct Unit {
  Unit *Next;
  /// Null once its library is gone.
  const layout::DeviceUnit *Source;
  /// Bit N is set if CUDA device N ran a kernel since it was last read.
  uint64_t UsedDevices;
  bool ReadsBeforeCudaEnds;
};
} // namespace

static Unit *FirstUnit;
static uint64_t OpenUnits;
static DeviceCounts *FirstCounts;

const DeviceCounts *firstDeviceCounts() { return FirstCounts; }

void forgetDevices() {
  for (Unit *Each = FirstUnit; Each; Each = Each->Next)
    Each->Source = nullptr;
  FirstCounts = nullptr;
  OpenUnits = 0;
  setGap(Gap::DeviceCountsPending, false);
}

static DeviceCounts *findCounts(const Unit &From, int Device) {
  DeviceCounts *Each = FirstCounts;
  while (Each && (Each->Unit != &From || Each->Device != Device))
    Each = Each->Next;
  return Each;
}

static DeviceCounts *addCounts(const Unit &From, int Device,
                               const DeviceTable &Table) {
  Critical Changing(Structure);
  auto *Counts = create<DeviceCounts>(Need::Essential);
  auto *Counters = create<DeviceCounts::Counter>(Need::Essential, Table.Count);
  if (!Counts || !Counters)
    return nullptr;
  Counts->Unit = &From;
  Counts->Device = Device;
  Counts->Name << (From.Source->Api == DeviceApi::Cuda ? "cuda:" : "openmp:")
               << static_cast<uint64_t>(Device);
  Counts->Size = Table.Count;
  Counts->Counters = Counters;
  Counts->Next = FirstCounts;
  return FirstCounts = Counts;
}

static bool keepCounts(const Unit &From, int Device, const DeviceTable &Table) {
  Critical Changing(Output);
  DeviceCounts *Counts = findCounts(From, Device);
  if (!Counts && !(Counts = addCounts(From, Device, Table)))
    return false;
  const auto *Values = reinterpret_cast<const uint64_t *>(&Table + 1);
  const char *Next = reinterpret_cast<const char *>(Values + Table.Count);
  const char *End = reinterpret_cast<const char *>(&Table) + Table.Bytes;
  Critical Naming(Structure);
  for (uint32_t I = 0; I < Counts->Size; ++I) {
    // A kernel may have written anywhere.
    const auto &Site = *reinterpret_cast<const layout::Site *>(Next);
    if (End - Next < static_cast<ptrdiff_t>(sizeof(NamelessSite)) ||
        Site.Bytes > End - Next || Site.Bytes < sizeof(NamelessSite) ||
        Site.Bytes % alignof(layout::Site))
      return false;
    Next += Site.Bytes;
    Counts->Counters[I].Latest = Values[I];
    if (Values[I] && !(Counts->Counters[I].Where = addSite(Site)))
      return false;
  }
  return true;
}

static bool readUnit(const Unit &From, int Device) {
  DeviceMemory Memory(*From.Source, Device);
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
                keepCounts(From, Device, *Table);
  unmapMemory(Table, Head.Bytes);
  return IsRead;
}

static void readOrNote(const Unit &From, int Device) {
  int Saved = errno;
  if (!readUnit(From, Device))
    setGap(Gap::DeviceCountsLost);
  errno = Saved;
}

static void readUsedCudaDevices(void *Opaque) {
  auto &From = *static_cast<Unit *>(Opaque);
  uint64_t Used = __atomic_exchange_n(&From.UsedDevices, 0, __ATOMIC_ACQ_REL);
  for (; From.Source && Used; Used &= Used - 1)
    readOrNote(From, __builtin_ctzll(Used));
}

static void closeUnit(void *Opaque) {
  auto &From = *static_cast<Unit *>(Opaque);
  if (!From.Source)
    return;
  if (From.Source->Api == DeviceApi::Cuda)
    readUsedCudaDevices(&From);
  else
    for (int Device = openMPDeviceCount(*From.Source); Device--;)
      readOrNote(From, Device);
  publish(From.Source, nullptr);
  if (__atomic_sub_fetch(&OpenUnits, 1, __ATOMIC_ACQ_REL) == 0)
    setGap(Gap::DeviceCountsPending, false);
}

/// Calls \p Visit with each CUDA unit and the calling thread's device.
template <typename Visitor> static void forEachCudaUnit(Visitor Visit) {
  int Device = -1;
  for (Unit *Each = readShared(FirstUnit); Each; Each = Each->Next) {
    const layout::DeviceUnit *Source = readShared(Each->Source);
    if (!Source || Source->Api != DeviceApi::Cuda)
      continue;
    if (Device < 0 && (Device = currentCudaDevice(*Source)) < 0)
      return;
    if (Device < 64)
      Visit(*Each, Device);
  }
}

} // namespace cygnet::runtime

using namespace cygnet;
using namespace cygnet::runtime;

void CYGNET_ENTRY(add_device_unit)(const layout::DeviceUnit *Source) {
  Unit *New = nullptr;
  {
    Critical Changing(Structure);
    if (!(New = create<Unit>(Need::Essential)))
      return setGap(Gap::DeviceCountsLost);
    New->Source = Source;
    New->Next = FirstUnit;
    publish(FirstUnit, New);
  }
  __cxa_atexit(closeUnit, New, Source->DsoHandle);
  if (__atomic_fetch_add(&OpenUnits, 1, __ATOMIC_ACQ_REL) == 0) {
    setGap(Gap::DeviceCountsPending);
    // A crash in the first moments must leave this note too.
    Critical Saving(Output);
    saveProfile(Occasion::Start);
  }
}

// Without a launch that succeeded, CUDA is never called.
void CYGNET_ENTRY(after_cuda_launch)(int Status) {
  if (Status != 0)
    return;
  forEachCudaUnit([](Unit &From, int Device) {
    if (!(readShared(From.UsedDevices) >> Device & 1))
      __atomic_fetch_or(&From.UsedDevices, uint64_t{1} << Device,
                        __ATOMIC_ACQ_REL);
    // CUDA has started by now, and registered its own end.
    if (!readShared(From.ReadsBeforeCudaEnds) &&
        exchangeIf(From.ReadsBeforeCudaEnds, false, true))
      __cxa_atexit(readUsedCudaDevices, &From, From.Source->DsoHandle);
  });
}

void CYGNET_ENTRY(before_cuda_reset)() {
  uint64_t AnyUsed = 0;
  for (Unit *Each = readShared(FirstUnit); Each; Each = Each->Next)
    AnyUsed |= readShared(Each->UsedDevices);
  if (!AnyUsed)
    return;
  forEachCudaUnit([](Unit &From, int Device) {
    uint64_t Bit = uint64_t{1} << Device;
    if (__atomic_fetch_and(&From.UsedDevices, ~Bit, __ATOMIC_ACQ_REL) & Bit)
      readOrNote(From, Device);
    Critical Changing(Output);
    if (DeviceCounts *Counts = findCounts(From, Device))
      for (uint32_t I = 0; I < Counts->Size; ++I) {
        Counts->Counters[I].BeforeReset += Counts->Counters[I].Latest;
        Counts->Counters[I].Latest = 0;
      }
  });
}
