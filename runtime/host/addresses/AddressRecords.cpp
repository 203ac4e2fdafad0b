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
  if (Address.EventSamples.load() || Address.TickSamples.load())
    Save.Out.put(format::Address{
        Save.get(Address.Owner).Number, Save.get(Address.Innermost).Number,
        Address.File ? Save.get(Address.File).Number : 0, Address.Offset,
        Address.EventSamples.load(), Address.TickSamples.load(),
        Address.EventWeight.load()});
}

void putAddressesRecords(Writer &Save) {
  uint64_t Modules = 0;
  Save.forEach<live::Module, live::Address>(
      [&](const auto &Found, auto) { put(Save, Found, Modules); });
}

} // namespace cygnet::runtime
