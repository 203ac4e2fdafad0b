//===- AddressRecords.cpp - Saving modules and addresses ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/addresses/AddressCells.h"
#include "host/files/Writer.h"

namespace cygnet::runtime {

static void put(Writer &Save, const live::Module &Module, uint64_t &Modules) {
  uint32_t IdBytes = Module.BuildIdBytes;
  const char *BuildId = Save.Profile.find(Module.BuildId, IdBytes);
  Save.require(Module.Number == ++Modules);
  Save.Out.put(format::Module{Save.Profile.text(Module.File),
                              {BuildId, BuildId ? IdBytes : 0},
                              Module.FileSize,
                              Module.ModifiedUnixSeconds});
}

static void put(Writer &Save, const live::Address &Address, uint64_t &) {
  uint64_t Events = Address.EventSamples.load(),
           Ticks = Address.TickSamples.load();
  if (!Events && !Ticks)
    return;
  uint64_t Thread = Save.get(Address.Owner).Number;
  uint64_t Module = Address.File ? Save.get(Address.File).Number : 0;
  if (Address.Place)
    Save.Out.put(format::PathAddress{
        Thread, Save.numberOf(Address.Place), Save.numberOf(Address.TruePlace),
        static_cast<uint64_t>(Address.Code), Module, Address.Offset, Events,
        Ticks, Address.EventWeight.load()});
  else
    Save.Out.put(format::Address{Thread, Save.get(Address.Innermost).Number,
                                 Module, Address.Offset, Events, Ticks,
                                 Address.EventWeight.load()});
}

void putAddressesRecords(Writer &Save) {
  uint64_t Modules = 0;
  Save.forEach<live::Module, live::Address>(
      [&](const auto &Found, auto) { put(Save, Found, Modules); });
}

} // namespace cygnet::runtime
