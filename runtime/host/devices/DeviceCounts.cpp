//===- DeviceCounts.cpp - The counts read from devices --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/devices/DeviceCounts.h"
#include "host/base/Caveats.h"
#include "host/devices/DeviceCells.h"
#include "host/os/Settings.h"
#include "host/output/ProfileFile.h"

namespace cygnet::runtime {

namespace {
/// What one source file counted on one device. FiguresLock guards all of it.
struct DeviceCounts {
  DeviceCounts *Next;
  /// This only tells the source files apart.
  const void *Unit;
  int Device;
  live::Ref<char> DeviceName;
  uint32_t FunctionCount;
  /// Each is null until its function has been called.
  live::DeviceCount **Functions;
};
} // namespace

static DeviceCounts *FirstDeviceCounts GUARDED_BY(FiguresLock);
static Shared<int64_t> OpenFiles;

void openCountedFile() {
  addCaveat(CaveatCode::DeviceCountsPending);
  // A crash in the first moments must also leave a profile that says that the
  // device counts are missing.
  if (OpenFiles.add(1) == 0 && settings().SaveEveryNs)
    saveProfile(SaveReason::Now);
}

void closeCountedFile() {
  if (OpenFiles.add(-1) == 1)
    removeCaveat(CaveatCode::DeviceCountsPending);
}

void forgetDeviceCounts() {
  OpenFiles.store(0);
  removeCaveat(CaveatCode::DeviceCountsPending);
  ScopedLock Changing(FiguresLock);
  FirstDeviceCounts = nullptr;
}

static DeviceCounts *findCounts(const void *Unit, int Device)
    REQUIRES(FiguresLock) {
  DeviceCounts *Counts = FirstDeviceCounts;
  while (Counts && (Counts->Unit != Unit || Counts->Device != Device))
    Counts = Counts->Next;
  return Counts;
}

static DeviceCounts *addCounts(const void *Unit, layout::DeviceApi Api,
                               int Device, uint32_t FunctionCount)
    REQUIRES(FiguresLock) {
  auto *Counts = create<DeviceCounts>(Priority::Essential);
  auto *Functions =
      create<live::DeviceCount *>(Priority::Essential, FunctionCount);
  if (!Counts || !Functions)
    return nullptr;
  Counts->Unit = Unit;
  Counts->Device = Device;
  static constexpr const char *ApiNames[] = {"openmp:", "cuda:", "hip:"};
  FixedString<32> Name;
  Name << ApiNames[static_cast<size_t>(Api)] << static_cast<uint64_t>(Device);
  Counts->DeviceName =
      live::appendText(textOf(Name.data()), Priority::Essential);
  Counts->FunctionCount = FunctionCount;
  Counts->Functions = Functions;
  Counts->Next = FirstDeviceCounts;
  return FirstDeviceCounts = Counts;
}

/// Returns the end of the site at \p Start, or null if it is damaged. A kernel
/// may have written anywhere, so nothing in the table is trusted.
static const char *endOfSite(const char *Start, const char *End) {
  int Strings = 0;
  for (const char *Next = Start + sizeof(layout::Site); Next < End; ++Next)
    if (!*Next && ++Strings == layout::Site::StringCount)
      return reinterpret_cast<const layout::Site *>(Start)->Flags &
                     (layout::SiteSharesText | layout::SiteHasBuild)
                 ? nullptr
                 : Next + 1;
  return nullptr;
}

static live::DeviceCount *addFunction(const DeviceCounts &Counts,
                                      const layout::Site &Site) {
  const KnownSite *Known = findOrAddSite(Site);
  auto Function = Known ? cellOf(*Known) : live::Ref<live::Site>{};
  auto *Added =
      Function ? live::append<live::DeviceCount>(Priority::Essential) : nullptr;
  if (!Added)
    return nullptr;
  Added->Function = Function;
  Added->Device = Counts.DeviceName;
  return live::list(Added);
}

/// Returns false if the table is damaged, or if there is no memory.
static bool keepDeviceCounts(const void *Unit, layout::DeviceApi Api,
                             int Device, const layout::DeviceTable &Table) {
  ScopedLock Changing(FiguresLock);
  DeviceCounts *Counts = findCounts(Unit, Device);
  if (!Counts && !(Counts = addCounts(Unit, Api, Device, Table.Count)))
    return false;
  const auto *Calls = reinterpret_cast<const uint64_t *>(&Table + 1);
  const char *NextSite = reinterpret_cast<const char *>(Calls + Table.Count);
  const char *End = reinterpret_cast<const char *>(&Table) + Table.Bytes;
  for (uint32_t I = 0; I < Counts->FunctionCount; ++I) {
    const auto &Site = *reinterpret_cast<const layout::Site *>(NextSite);
    if (!(NextSite = endOfSite(NextSite, End)))
      return false;
    live::DeviceCount *&Counted = Counts->Functions[I];
    if (Calls[I] && !Counted && !(Counted = addFunction(*Counts, Site)))
      return false;
    if (Counted)
      Counted->LatestCalls = Calls[I];
  }
  return true;
}

bool TableReader::tryToRead(const void *Unit, layout::DeviceApi Api,
                            int Device) {
  char *Address = nullptr;
  layout::DeviceTable Head{};
  if (!findTable(Address))
    return false;
  if (!Address)
    return true;
  if (!copy(&Head, Address, sizeof(Head)) ||
      Head.Version != CYGNET_LAYOUT_VERSION ||
      Head.Bytes < sizeof(Head) + Head.Count * sizeof(uint64_t))
    return false;
  auto *Table = static_cast<layout::DeviceTable *>(mapMemory(Head.Bytes));
  bool IsRead = Table && copy(Table, Address, Head.Bytes) &&
                keepDeviceCounts(Unit, Api, Device, *Table);
  unmapMemory(Table, Head.Bytes);
  return IsRead;
}

void TableReader::read(const void *Unit, layout::DeviceApi Api, int Device) {
  if (!tryToRead(Unit, Api, Device))
    addCaveat(CaveatCode::DeviceCountsLost);
}

void noteDeviceReset(const void *Unit, int Device) {
  ScopedLock Changing(FiguresLock);
  DeviceCounts *Counts = findCounts(Unit, Device);
  for (uint32_t I = 0; Counts && I < Counts->FunctionCount; ++I)
    if (live::DeviceCount *Counted = Counts->Functions[I]) {
      Counted->CallsBeforeReset += Counted->LatestCalls;
      Counted->LatestCalls = 0;
    }
}

} // namespace cygnet::runtime
