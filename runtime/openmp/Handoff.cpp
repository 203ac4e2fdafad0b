//===- Handoff.cpp - A call path on its way to other threads --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "openmp/Handoff.h"
#include "host/Arena.h"
#include "host/Text.h"
#include <dlfcn.h>

namespace cygnet::runtime {

template <typename Type> static Type *createShared() {
  if (!hasRoom(sizeof(Type), Need::Essential))
    return nullptr;
  Critical Changing(Structure);
  return create<Type>(Need::Essential);
}

static OpenMPThread *openMPThread() {
  Thread *Own = thisThread();
  if (Own && !Own->OpenMP && (Own->OpenMP = createShared<OpenMPThread>()))
    Own->OpenMP->Top = &Own->OpenMP->Bottom;
  return Own ? Own->OpenMP : nullptr;
}

void handOff(ompt_data_t &Data) {
  OpenMPThread *Own = openMPThread();
  if (!Own)
    return;
  if (!Own->Free)
    Own->Free = __atomic_exchange_n(&Own->Returned, nullptr, __ATOMIC_ACQUIRE);
  Handoff *New = Own->Free ? Own->Free : createShared<Handoff>();
  if (!New)
    return;
  Own->Free = New->NextFree;
  New->Path = currentNode();
  New->GuestData.value = 0;
  New->Home = Own;
  Data.value = reinterpret_cast<uintptr_t>(New) ^ HandoffTag;
}

void endHandoff(ompt_data_t *Data) {
  Handoff *Done = handoffIn(Data);
  if (!Done)
    return;
  *Data = Done->GuestData;
  publish(Done->Epoch, Done->Epoch + 1);
  OpenMPThread &Home = *Done->Home;
  if (Self && Self->OpenMP == &Home) {
    Done->NextFree = Home.Free;
    Home.Free = Done;
    return;
  }
  do
    Done->NextFree = readShared(Home.Returned);
  while (!exchangeIf(Home.Returned, Done->NextFree, Done));
}

layout::Edge *takeOver(const Handoff &From) {
  OpenMPThread *Own = openMPThread();
  if (!Own || !From.Path)
    return uncollectedRow();
  if (Own->LastForeign != From.Path) {
    Own->LastForeign = From.Path;
    Own->LastCopy = &copyPath(Self->Paths, *Own->LastForeign);
  }
  return Own->LastCopy->Row;
}

void beginDetour(Detour::Kind Cause, layout::Edge *To, const ompt_data_t *Task,
                 const ompt_data_t *Suspended) {
  OpenMPThread *Own = openMPThread();
  if (!Own)
    return;
  Detour *Below = Own->Top;
  if (Own->Unrecorded ||
      (!Below->Above && !(Below->Above = createShared<Detour>()))) {
    Own->Unrecorded += Cause != Detour::Kind::Task;
    return;
  }
  Detour &New = *(Own->Top = Below->Above);
  New.Cause = Cause;
  New.Before = To ? threadSlots().Current : nullptr;
  New.Task = Task;
  New.Suspended = Suspended;
  New.Below = Below;
  if (To)
    publish(threadSlots().Current, To);
}

void endDetour(Detour::Kind Cause) {
  OpenMPThread *Own = Self ? Self->OpenMP : nullptr;
  if (!Own)
    return;
  if (Own->Unrecorded) {
    --Own->Unrecorded;
    return;
  }
  Detour *Ending = Own->Top;
  while (Ending->Below && Ending->Cause != Cause)
    Ending = Ending->Below;
  if (!Ending->Below)
    return;
  if (Ending->Before)
    publish(threadSlots().Current, Ending->Before);
  Own->Top = Ending->Below;
}

const Detour *innermostDetour() {
  OpenMPThread *Own = Self ? Self->OpenMP : nullptr;
  return Own && Own->Top->Below ? Own->Top : nullptr;
}

/// For code that Cygnet did not compile: `libfoo.so+0x1234`.
static const layout::Site *nameByAddress(format::SiteKind Kind,
                                         const void *Address) {
  auto Number = reinterpret_cast<uintptr_t>(Address);
  uint64_t Id = (Number << 8 | static_cast<uint8_t>(Kind)) * 0x9e3779b97f4a7c15;
  Id ^= Id >> 32;
  if (const KnownSite *Known = findSite(Id))
    return &Known->Site;

  FixedString<120> Place;
  if (Dl_info Found; dladdr(Address, &Found)) {
    Place << baseName(Found.dli_fname) << '+';
    Number -= reinterpret_cast<uintptr_t>(Found.dli_fbase);
  }
  (Place << "0x").digits(Number, 16);
  struct {
    layout::Site Site;
    char Strings[128];
  } New;
  New.Site = {Id, 0, sizeof(New), Kind, format::SiteBeforeInlining};
  // The first three strings are empty.
  for (size_t I = 0; I < sizeof(New.Strings); ++I)
    New.Strings[I] =
        I >= 3 && I - 3 < Place.size() ? Place.data()[I - 3] : '\0';
  Critical Changing(Structure);
  const KnownSite *Known = addSite(New.Site);
  return Known ? &Known->Site : nullptr;
}

const layout::Site *takeConstruct(format::SiteKind Kind,
                                  const void *CodeAddress) {
  const layout::Site *Named = threadSlots().Construct;
  if (Named && Named->Kind == Kind) {
    threadSlots().Construct = nullptr;
    return Named;
  }
  return CodeAddress ? nameByAddress(Kind, CodeAddress) : nullptr;
}

} // namespace cygnet::runtime
