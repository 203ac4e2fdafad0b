//===- AddressCells.h - Sampled addresses in the live profile -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_ADDRESSES_ADDRESSCELLS_H
#define CYGNET_HOST_ADDRESSES_ADDRESSCELLS_H

#include "host/live/Cells.h"

namespace cygnet::runtime::live {

struct Module : Cell {
  static constexpr Kind CellKind = Kind::Module;
  /// Modules are numbered from 1 in the order of their cells.
  uint64_t Number;
  Ref<char> File, BuildId;
  uint64_t BuildIdBytes, FileSize, ModifiedUnixSeconds;
};

/// The CPU samples of one instruction on one path or, if Place is none, on all
/// the paths of the site Innermost.
struct Address : Cell {
  static constexpr Kind CellKind = Kind::Address;
  Ref<Thread> Owner;
  Ref<Path> Place, TruePlace;
  Ref<Site> Innermost;
  format::CodeOwner Code;
  /// This is none for code that is in no file.
  Ref<Module> File;
  uint64_t Offset;
  Shared<uint64_t> EventSamples, EventWeight, TickSamples;
};

} // namespace cygnet::runtime::live

#endif // CYGNET_HOST_ADDRESSES_ADDRESSCELLS_H
