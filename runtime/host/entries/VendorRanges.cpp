//===- VendorRanges.cpp - The annotations of NVTX, ROCTX and Kokkos -------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The plugin puts calls of these functions beside the program's calls of those
// tools (llvm-passes/regions/Annotations.h). So a tool that is attached to them
// sees all that it saw before.
//===----------------------------------------------------------------------===//

#define CYGNET_LINKED
#include "cygnet/cygnet.h"
#include "host/base/Caveats.h"
#include "host/base/Random.h"
#include "host/entries/RegionNames.h"
#include "host/entries/Requests.h"

using namespace cygnet;
using namespace cygnet::runtime;

namespace {
/// Maps the ids that the program has got to values that are not 0.
class IdTable {
public:
  /// Returns the id for the program: \p Id, or one in place of 0.
  uint64_t add(uint64_t Id, uint64_t Value, CaveatCode IfFull) {
    Id = Id ? Id : FirstOwnId + OwnIds.add(1);
    if (!Slots.load())
      Slots.exchangeIf(nullptr, create<Slot>(Priority::Normal, SlotCount));
    Slot *Free = find(Id, Id);
    for (Slot *Tried; !Free && (Tried = find(Id, 0));)
      Free = Tried->Id.exchangeIf(0, Id) ? Tried : nullptr;
    if (Free)
      Free->Value.store(Value);
    else
      addCaveat(IfFull);
    return Id;
  }

  /// Returns 0 for an unknown id.
  uint64_t get(uint64_t Id, bool Removes = false) {
    Slot *Found = Id ? find(Id, Id) : nullptr;
    uint64_t Value = Found ? Found->Value.load() : 0;
    if (Found && Removes)
      Found->Id.store(0);
    return Value;
  }

private:
  static constexpr uint64_t FirstOwnId = uint64_t{0xc7} << 56,
                            SlotCount = 1 << 14, MostTries = 32;
  struct Slot {
    Shared<uint64_t> Id, Value;
  };

  /// Returns the first of the slots for \p Id that has \p Wanted.
  Slot *find(uint64_t Id, uint64_t Wanted) {
    Slot *All = Slots.load();
    for (uint64_t Try = 0; All && Try < MostTries; ++Try)
      if (Slot &Tried = All[(mixBits(Id) + Try) % SlotCount];
          Tried.Id.load() == Wanted)
        return &Tried;
    return nullptr;
  }

  Shared<uint64_t> OwnIds;
  /// Static memory would count against every program's limit on locked memory.
  Shared<Slot *> Slots;
} RegisteredNames, StartedRanges;

/// The end of `nvtxEventAttributes_t`, which is the same in each version.
struct NvtxAttributes {
  enum : int32_t { Text = 1, WideText, RegisteredText };
  char Others[32];
  int32_t MessageType;
  const void *Message;
};
} // namespace

static const layout::Site &regionNamed(const void *Text) {
  return siteNamed(format::SiteKind::Region, static_cast<const char *>(Text));
}

[[gnu::noinline]] static const layout::Site &
regionNamedWidely(const void *Wide) {
  char Name[MostNameBytes + 4] = {}, *End = Name;
  for (const auto *Next = static_cast<const char32_t *>(Wide);
       Next && *Next && End < Name + MostNameBytes; ++Next) {
    // This is UTF-8, in which each further byte has six bits.
    int Further = (*Next > 0x7f) + (*Next > 0x7ff) + (*Next > 0xffff);
    *End++ = static_cast<char>((Further ? 0xff80 >> Further : 0) |
                               *Next >> 6 * Further);
    while (Further--)
      *End++ = static_cast<char>(0x80 | (*Next >> 6 * Further & 0x3f));
  }
  return regionNamed(Name);
}

static const layout::Site &regionOf(const NvtxAttributes *Given) {
  switch (Given ? Given->MessageType : 0) {
  case NvtxAttributes::Text:
    return regionNamed(Given->Message);
  case NvtxAttributes::WideText:
    return regionNamedWidely(Given->Message);
  case NvtxAttributes::RegisteredText:
    if (uint64_t Site =
            RegisteredNames.get(reinterpret_cast<uint64_t>(Given->Message)))
      return *reinterpret_cast<const layout::Site *>(Site);
    [[fallthrough]];
  default:
    return regionNamed(nullptr);
  }
}

const layout::Site *CYGNET_ENTRY(name_region)(const void *Name, uint32_t Form) {
  const auto *Words = static_cast<const char *const *>(Name);
  const auto *Bytes = static_cast<const char *>(Name);
  switch (static_cast<layout::NameForm>(Form)) {
  case layout::NameForm::WideText:
    return &regionNamedWidely(Name);
  case layout::NameForm::NvtxAttributes:
    return &regionOf(static_cast<const NvtxAttributes *>(Name));
  case layout::NameForm::LibstdcxxString:
    return &regionNamed(Words[0]);
  case layout::NameForm::LibcxxString:
    // The lowest bit tells a long string from one that lies in the object.
    return &regionNamed(Bytes[0] & 1 ? Words[2] : Bytes + 1);
  default:
    return &regionNamed(Name);
  }
}

uint64_t CYGNET_ENTRY(register_name)(const layout::Site *Site, uint64_t Id) {
  // A program may register one name again and again.
  auto Address = reinterpret_cast<uint64_t>(Site);
  return RegisteredNames.add(Id ? Id : Address, Address,
                             CaveatCode::RegionNamesLost);
}

uint64_t CYGNET_ENTRY(start_range)(const layout::Site *Site, uint64_t Id) {
  // Such a range belongs to no thread, so none runs it.
  uint64_t Handle =
      createRequest(siteNamed(format::SiteKind::Request, nameOf(*Site)),
                    /*IsRunAtOnce=*/false);
  return Handle ? StartedRanges.add(Id, Handle, CaveatCode::RequestsLost) : Id;
}

void CYGNET_ENTRY(end_range)(uint64_t Id) {
  cygnet_request_end(reinterpret_cast<cygnet_request *>(
      StartedRanges.get(Id, /*Removes=*/true)));
}
