//===- GpuUnits.cpp - The files that use CUDA or HIP, and their counters --===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/devices/GpuUnits.h"
#include "cygnet/EntryPoints.h"
#include "host/base/Caveats.h"
#include "host/devices/DeviceCounts.h"
#include "host/devices/DeviceLock.h"

namespace cygnet::runtime {

namespace {
struct Unit {
  Unit *Next;
  /// This is null once its library is gone.
  const layout::GpuUnit *Source;
  /// Bit N is set if device N has run a kernel since the unit last read it.
  uint64_t UnreadDevices;
  bool Counts;
  bool HasExitHandler;

  bool uses(const Gpu &Device) const {
    return Source && Source->Interface->Api == Device.Api;
  }
  bool hasToRead(const Gpu &Device) const {
    return uses(Device) && (UnreadDevices >> Device.Number & 1);
  }
};

class GpuTable final : public TableReader {
public:
  /// Without a \p Stream, it copies in the default one.
  explicit GpuTable(const layout::GpuUnit &Source, void *Stream = nullptr)
      : Anchor(Source.Anchor), Stream(Stream), Calls(*Source.Interface) {
    Calls.relaxCapture();
  }

private:
  /// A blocking copy of HIP spoils every capture in the process, and no call
  /// tells whether there is one. So \p Blocking serves only a library that
  /// lacks \p InStream.
  template <typename... Types>
  bool copyBy(GpuFunction Blocking, GpuFunction InStream, Types... Arguments) {
    constexpr auto ToHost = layout::CopyDirection::FromDevice;
    if (!Calls.has(InStream))
      return Calls.call(Blocking, Arguments..., ToHost) == Vendor::Success;
    return Calls.call(InStream, Arguments..., ToHost, Stream) ==
               Vendor::Success &&
           Calls.call(GpuFunction::StreamSynchronize, Stream) ==
               Vendor::Success;
  }

  bool findTable(char *&Table) override {
    return copyBy(GpuFunction::MemcpyFromSymbol,
                  GpuFunction::MemcpyFromSymbolAsync, &Table, Anchor,
                  sizeof(Table), size_t{0});
  }
  bool copy(void *ToHost, const void *FromDevice, size_t Bytes) override {
    return copyBy(GpuFunction::Memcpy, GpuFunction::MemcpyAsync, ToHost,
                  FromDevice, Bytes);
  }

  void *Anchor, *Stream;
  Vendor Calls;
};

} // namespace

static Unit *FirstUnit;
static unsigned CountingUnits;

bool countsOnGpus() { return CountingUnits; }

static void readUnit(Unit &Counted, Gpu &Device) {
  if (!Counted.hasToRead(Device))
    return;
  Counted.UnreadDevices &= ~(uint64_t{1} << Device.Number);
  Device.HasToldUnits = false;
  GpuTable(*Counted.Source).read(&Counted, Device.Api, Device.Number);
}

static void giveUpUnread(Unit &Counted, const Gpu &Device) {
  if (!Counted.hasToRead(Device))
    return;
  Counted.UnreadDevices &= ~(uint64_t{1} << Device.Number);
  addCaveat(CaveatCode::DeviceCountsLost);
}

/// Takes the last times and counts, while the vendor's runtime is still up.
static void finishUnit(void *Argument) {
  auto &Ending = *static_cast<Unit *>(Argument);
  DeviceLock Locked;
  if (!Locked)
    return;
  Ending.HasExitHandler = false;
  for (Gpu *Device = firstGpu(); Device; Device = Device->Next) {
    Device->HasToldUnits = false;
    bool Reads = Ending.hasToRead(*Device);
    if (!Ending.uses(*Device) || (!Reads && Device->Kernels.empty()))
      continue;
    Device->visit(*Ending.Source->Interface, [&](Vendor &Calls) {
      if (Device->settle(Calls, Reads ? ExitPatienceNs : 0))
        readUnit(Ending, *Device);
    });
    Device->Kernels.credit();
    giveUpUnread(Ending, *Device);
  }
}

static void stopCounting(Unit &Counted) {
  CountingUnits -= Counted.Counts;
  Counted.Counts = false;
  Counted.UnreadDevices = 0;
}

static void closeUnit(void *Argument) {
  auto &Closing = *static_cast<Unit *>(Argument);
  DeviceLock Locked;
  if (!Locked)
    return;
  if (Closing.Counts)
    closeCountedFile();
  stopCounting(Closing);
  Closing.Source = nullptr;
}

const layout::GpuKernel *findKernel(const void *Handle) {
  for (Unit *Listed = FirstUnit; Listed; Listed = Listed->Next)
    for (uint64_t I = 0; Listed->Source && I < Listed->Source->KernelCount; ++I)
      if (Listed->Source->Kernels[I].Handle == Handle)
        return &Listed->Source->Kernels[I];
  return nullptr;
}

void noteLaunch(Gpu &Used) {
  Used.HasRun = true;
  if (Used.HasToldUnits)
    return;
  Used.HasToldUnits = true;
  // With relocatable device code, a kernel may call into any file.
  for (Unit *Listed = FirstUnit; Listed; Listed = Listed->Next) {
    if (!Listed->uses(Used))
      continue;
    Listed->UnreadDevices |= uint64_t{Listed->Counts} << Used.Number;
    if (!Listed->HasExitHandler)
      __cxa_atexit(finishUnit, Listed, Listed->Source->DsoHandle);
    Listed->HasExitHandler = true;
  }
}

bool isReadDue(const Gpu &Device) {
  return CountingUnits && Device.HasToldUnits && Device.Reads.isDue();
}

void readIfIdle(Gpu &Current, Vendor &Calls) {
  if (!Current.Kernels.empty() || !Current.settle(Calls, 0))
    return;
  Current.Reads.noteRead();
  for (Unit *Listed = FirstUnit; Listed; Listed = Listed->Next)
    readUnit(*Listed, Current);
}

void readBesideKernels(Gpu &Current, void *Stream) {
  // Work in the default stream would hold up a copy in most others.
  if (!Current.Reads.isOverdue() || !Stream || Current.OpenLaunches ||
      !Current.Kernels.isIdleBesideOthers(queueKeyOf(Stream)))
    return;
  Current.Reads.noteRead();
  // The units stay unread, since the kernels in other streams go on counting.
  for (Unit *Listed = FirstUnit; Listed; Listed = Listed->Next)
    if (Listed->hasToRead(Current) &&
        Vendor(*Listed->Source->Interface)
            .has(GpuFunction::MemcpyFromSymbolAsync))
      GpuTable(*Listed->Source, Stream)
          .read(Listed, Current.Api, Current.Number);
}

void prepareForReset(Gpu &Current, const layout::GpuInterface &Interface) {
  // A reset waits for the kernels by itself, unless they never end.
  constexpr uint64_t ResetPatienceNs = 5 * Second;
  Current.visit(Interface, [&](Vendor &Calls) {
    if (Current.settle(Calls, CountingUnits ? ResetPatienceNs : 0))
      for (Unit *Listed = FirstUnit; Listed; Listed = Listed->Next)
        readUnit(*Listed, Current);
  });
  Current.Kernels.credit();
  Current.Kernels.forgetEvents();
  for (const void *&Kernel : Current.Loaded)
    Kernel = nullptr;
  for (Unit *Listed = FirstUnit; Listed; Listed = Listed->Next) {
    giveUpUnread(*Listed, Current);
    // hipDeviceReset unloads no code, so HIP's counters keep their values.
    if (Listed->uses(Current) && Current.Api == layout::DeviceApi::Cuda)
      noteDeviceReset(Listed, Current.Number);
  }
  Current.HasRun = Current.HasToldUnits = Current.IsStuck = false;
  Current.ContextId = 0;
}

void forgetGpuCounters() {
  for (Unit *Listed = FirstUnit; Listed; Listed = Listed->Next)
    stopCounting(*Listed);
}

} // namespace cygnet::runtime

using namespace cygnet;
using namespace cygnet::runtime;

void CYGNET_ENTRY(add_gpu_unit)(const layout::GpuUnit *Source) {
  DeviceLock Locked;
  auto *Added = Locked ? create<Unit>(Priority::Essential) : nullptr;
  if (!Added) {
    if (Source->Anchor)
      addCaveat(CaveatCode::DeviceCountsLost);
    return;
  }
  *Added = {FirstUnit, Source, 0, Source->Anchor != nullptr, false};
  FirstUnit = Added;
  CountingUnits += Added->Counts;
  for (Gpu *Device = firstGpu(); Device; Device = Device->Next)
    Device->HasToldUnits = false;
  __cxa_atexit(closeUnit, Added, Source->DsoHandle);
  if (Added->Counts)
    openCountedFile();
}
