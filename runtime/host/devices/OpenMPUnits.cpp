//===- OpenMPUnits.cpp - Reading the counters of OpenMP's devices ---------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/devices/OpenMPUnits.h"
#include "host/base/Caveats.h"
#include "host/devices/DeviceCounts.h"
#include "host/devices/DeviceLock.h"
#include "host/devices/ReadSchedule.h"

namespace cygnet::runtime {

namespace {
// These are in the order of layout::OpenMPFunctionNames.
enum OpenMPFunction {
  NumDevices,
  InitialDevice,
  MappedPointer,
  TargetMemcpy,
  DefaultDevice
};

struct OpenMPUnit {
  OpenMPUnit *Next;
  /// This is null once its library is gone.
  const layout::DeviceUnit *Source;

  bool has(OpenMPFunction Function) const {
    return Source && Source->Functions[Function];
  }
  template <typename Result, typename... Types>
  Result call(OpenMPFunction Function, Types... Arguments) const {
    return reinterpret_cast<Result (*)(Types...)>(Source->Functions[Function])(
        Arguments...);
  }
};

class OpenMPTable final : public TableReader {
public:
  OpenMPTable(const OpenMPUnit &Unit, int Device)
      : Unit(Unit), Device(Device) {}

private:
  bool findTable(char *&Table) override {
    // A device of another kind has not loaded the image.
    void *Anchor =
        Unit.call<void *>(MappedPointer, Unit.Source->Anchor, Device);
    return !Anchor || copy(&Table, Anchor, sizeof(Table));
  }
  bool copy(void *ToHost, const void *FromDevice, size_t Bytes) override {
    return Unit.call<int>(TargetMemcpy, ToHost, FromDevice, Bytes, size_t{0},
                          size_t{0}, Unit.call<int>(InitialDevice),
                          Device) == 0;
  }

  const OpenMPUnit &Unit;
  int Device;
};
} // namespace

/// DeviceLock guards the units.
static Shared<OpenMPUnit *> FirstOpenMPUnit;
static Shared<uint64_t> UsedDevices;
static Shared<int64_t> BusyDirectives;
static ReadSchedule OpenMPReads;

static void readOpenMPUnit(const OpenMPUnit &Unit, uint64_t Devices) {
  if (!Devices || !Unit.has(MappedPointer) || !Unit.has(NumDevices))
    return;
  int Count = smaller(Unit.call<int>(NumDevices), MostDevices);
  // libomptarget sees no device any more once it has been closed and opened
  // again.
  if (Unit.has(DefaultDevice) && Count < MostDevices && Devices >> Count)
    addCaveat(CaveatCode::DeviceCountsLost);
  for (int Device = 0; Device < Count; ++Device)
    if (Devices >> Device & 1)
      OpenMPTable(Unit, Device).read(&Unit, layout::DeviceApi::OpenMP, Device);
}

static void closeOpenMPUnit(void *Argument) {
  auto &Unit = *static_cast<OpenMPUnit *>(Argument);
  DeviceLock Locked;
  if (!Locked || !Unit.Source)
    return;
  // An older object does not tell of its launches.
  uint64_t Devices =
      Unit.has(DefaultDevice) ? UsedDevices.load() : ~uint64_t{0};
  // Only the first unit waits for a kernel that does not end.
  static bool HasGivenUp;
  HasGivenUp = !pollUntil(HasGivenUp ? 0 : ExitPatienceNs,
                          [] { return BusyDirectives.load() <= 0; });
  if (HasGivenUp)
    addCaveat(CaveatCode::DeviceCountsLost);
  else
    readOpenMPUnit(Unit, Devices);
  Unit.Source = nullptr;
  closeCountedFile();
}

bool addOpenMPUnit(const layout::DeviceUnit &Source) {
  DeviceLock Locked;
  auto *Added = Locked ? create<OpenMPUnit>(Priority::Essential) : nullptr;
  // Two objects with one anchor share a table, and the other one is
  // unreachable.
  for (OpenMPUnit *Unit = FirstOpenMPUnit.load(); Added && Unit;
       Unit = Unit->Next)
    if (Unit->Source && Unit->Source->Anchor == Source.Anchor)
      Added = nullptr;
  if (!Added) {
    addCaveat(CaveatCode::DeviceCountsLost);
    return false;
  }
  *Added = {FirstOpenMPUnit.load(), &Source};
  FirstOpenMPUnit.store(Added);
  __cxa_atexit(closeOpenMPUnit, Added, Source.DsoHandle);
  return openCountedFile();
}

static int64_t defaultDevice() {
  DeviceLock Locked;
  for (OpenMPUnit *Unit = FirstOpenMPUnit.load(); Locked && Unit;
       Unit = Unit->Next)
    if (Unit->has(DefaultDevice))
      return Unit->call<int>(DefaultDevice);
  return -1;
}

void noteOpenMPDevice(int64_t Device) {
  if (Device < 0 && FirstOpenMPUnit.load())
    Device = defaultDevice();
  if (Device >= 0 && Device < MostDevices &&
      !(UsedDevices.load() >> Device & 1))
    UsedDevices.setBits(uint64_t{1} << Device);
}

void beginDeviceWork() { BusyDirectives.add(1); }

void endDeviceWork() { BusyDirectives.add(-1); }

void passOpenMPSafePoint() {
  auto IsDue = [] {
    return FirstOpenMPUnit.load() && UsedDevices.load() &&
           BusyDirectives.load() <= 0 && OpenMPReads.isDue();
  };
  if (!IsDue())
    return;
  DeviceLock Locked;
  if (!Locked || !IsDue())
    return;
  OpenMPReads.noteRead();
  for (OpenMPUnit *Unit = FirstOpenMPUnit.load(); Unit; Unit = Unit->Next)
    readOpenMPUnit(*Unit, UsedDevices.load());
}

void forgetOpenMPUnits() {
  for (OpenMPUnit *Unit = FirstOpenMPUnit.load(); Unit; Unit = Unit->Next)
    Unit->Source = nullptr;
  BusyDirectives.store(0);
}

} // namespace cygnet::runtime
