//===- Settings.h - The CYGNET_* variables --------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_SETTINGS_H
#define CYGNET_HOST_SETTINGS_H

#include <stdint.h>

namespace cygnet::runtime {

struct Settings {
  /// Null for the default.
  const char *ProfileFile = nullptr;
  uint64_t SampleEvery = 1;
  uint64_t MaxMemory = uint64_t{256} << 20;
  /// The MPI rank plus one, or 0.
  uint64_t RankPlusOne = 0;
};

/// The defaults, until readSettings. Probes may run before that.
extern Settings Configured;

/// A bad value gives one message, and the default.
void readSettings();

} // namespace cygnet::runtime

#endif // CYGNET_HOST_SETTINGS_H
