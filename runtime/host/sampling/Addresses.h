//===- Addresses.h - CPU samples by instruction ---------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The command turns these into source lines. They are kept by site and not by
// path, so their number is bounded by the size of the code:
//
//   thread  site   module     offset   event  tick
//   1       solve  app        0x1a40     812     0
//   1       solve  libm.so.6  0x7c210     95     0
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_SAMPLING_ADDRESSES_H
#define CYGNET_HOST_SAMPLING_ADDRESSES_H

#include "host/sampling/Modules.h"
#include "host/tree/Node.h"

namespace cygnet::runtime {

/// A cell, with the links by which its own process finds it.
struct AddressSamples : live::Address {
  AddressSamples *NextInBucket;
  AddressSamples *NextInTable;
};

/// One thread's entries. Only one thread at a time may add to a table.
class AddressTable {
public:
  /// A signal handler may call this.
  void record(const live::Thread &Owner, const Node &Path,
              const KnownModule *Module, uintptr_t Address, Sample Taken);
  void add(const live::Thread &Owner, const AddressTable &Other);
  void clear();

private:
  /// Calls \p Visit with each entry that has samples.
  template <typename Visitor> void forEach(Visitor Visit) const {
    for (AddressSamples *Entry = First.load(); Entry;
         Entry = Entry->NextInTable)
      if (Entry->EventSamples.load() || Entry->TickSamples.load())
        Visit(*Entry);
  }

  AddressSamples *findOrAdd(const live::Thread &Owner,
                            live::Ref<live::Site> Innermost,
                            live::Ref<live::Module> File, uint64_t Offset);

  Shared<AddressSamples *> First;
};

} // namespace cygnet::runtime

#endif // CYGNET_HOST_SAMPLING_ADDRESSES_H
