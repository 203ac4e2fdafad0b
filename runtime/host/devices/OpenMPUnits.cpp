//===- OpenMPUnits.cpp - Reading the counters of OpenMP's devices ---------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/devices/OpenMPUnits.h"
#include "cygnet/EntryPoints.h"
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
static Shared<int64_t> BusyDirectives[MostDevices];
static ReadSchedule OpenMPReads[MostDevices];

/// Returns a bit for each of \p Devices that passes \p Test.
template <typename Predicate>
static uint64_t selectDevices(uint64_t Devices, Predicate Test) {
  for (uint64_t Rest = Devices; Rest; Rest &= Rest - 1)
    if (!Test(__builtin_ctzll(Rest)))
      Devices ^= Rest & -Rest;
  return Devices;
}

static bool isBusy(int Device) { return BusyDirectives[Device].load() > 0; }

static void readOpenMPUnit(const OpenMPUnit &Unit, uint64_t Devices) {
  if (!Devices || !Unit.has(MappedPointer) || !Unit.has(NumDevices))
    return;
  int Count = smaller(Unit.call<int>(NumDevices), MostDevices);
  // libomptarget sees no device any more once it has been closed and opened
  // again.
  if (Count < MostDevices && Devices >> Count)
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
  uint64_t Devices = UsedDevices.load();
  // Only the first unit waits for a kernel that does not end.
  static bool HasGivenUp;
  uint64_t Busy = 0;
  HasGivenUp = !pollUntil(HasGivenUp ? 0 : ExitPatienceNs, [&] {
    return !(Busy = selectDevices(~uint64_t{0}, isBusy));
  });
  if (HasGivenUp)
    addCaveat(CaveatCode::DeviceCountsLost);
  readOpenMPUnit(Unit, Devices & ~Busy);
  Unit.Source = nullptr;
  closeCountedFile();
}

int64_t resolveOpenMPDevice(int64_t Device) {
  if (Device >= 0 || !FirstOpenMPUnit.load())
    return Device;
  DeviceLock Locked;
  for (OpenMPUnit *Unit = FirstOpenMPUnit.load(); Locked && Unit;
       Unit = Unit->Next)
    if (Unit->has(DefaultDevice))
      return Unit->call<int>(DefaultDevice);
  return Device;
}

static bool hasSlot(int64_t Device) {
  return Device >= 0 && Device < MostDevices;
}

void noteOpenMPDevice(int64_t Device) {
  Device = resolveOpenMPDevice(Device);
  if (hasSlot(Device) && !(UsedDevices.load() >> Device & 1))
    UsedDevices.setBits(uint64_t{1} << Device);
}

static void addDeviceWork(int64_t Device, int64_t Directives) {
  if (hasSlot(Device = resolveOpenMPDevice(Device)))
    BusyDirectives[Device].add(Directives);
}

void beginDeviceWork(int64_t Device) { addDeviceWork(Device, 1); }
void endDeviceWork(int64_t Device) { addDeviceWork(Device, -1); }

void passOpenMPSafePoint(int64_t Awaited) {
  if (!FirstOpenMPUnit.load())
    return;
  Awaited = resolveOpenMPDevice(Awaited);
  // Several threads may keep a device busy for ever. The device that this
  // thread has just waited for is read nonetheless if it is overdue, since
  // libomptarget copies in a stream of its own.
  auto IsDue = [&](int Device) {
    return OpenMPReads[Device].isDue() &&
           (!isBusy(Device) ||
            (Device == Awaited && OpenMPReads[Device].isOverdue()));
  };
  if (!selectDevices(UsedDevices.load(), IsDue))
    return;
  DeviceLock Locked;
  uint64_t Due = selectDevices(Locked ? UsedDevices.load() : 0, IsDue);
  for (uint64_t Rest = Due; Rest; Rest &= Rest - 1)
    OpenMPReads[__builtin_ctzll(Rest)].noteRead();
  for (OpenMPUnit *Unit = FirstOpenMPUnit.load(); Unit; Unit = Unit->Next)
    readOpenMPUnit(*Unit, Due);
}

void forgetOpenMPUnits() {
  for (OpenMPUnit *Unit = FirstOpenMPUnit.load(); Unit; Unit = Unit->Next)
    Unit->Source = nullptr;
  for (Shared<int64_t> &Busy : BusyDirectives)
    Busy.store(0);
}

} // namespace cygnet::runtime

using namespace cygnet;
using namespace cygnet::runtime;

void CYGNET_ENTRY(add_device_unit)(const layout::DeviceUnit *Source) {
  DeviceLock Locked;
  auto *Added = Locked ? create<OpenMPUnit>(Priority::Essential) : nullptr;
  // Two objects with one anchor share a table, so the second object's own table
  // is unreachable.
  for (OpenMPUnit *Unit = FirstOpenMPUnit.load(); Added && Unit;
       Unit = Unit->Next)
    if (Unit->Source && Unit->Source->Anchor == Source->Anchor)
      Added = nullptr;
  if (!Added) {
    addCaveat(CaveatCode::DeviceCountsLost);
    return;
  }
  *Added = {FirstOpenMPUnit.load(), Source};
  FirstOpenMPUnit.store(Added);
  __cxa_atexit(closeOpenMPUnit, Added, Source->DsoHandle);
  openCountedFile();
}
