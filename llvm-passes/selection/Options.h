//===- Options.h - Cygnet's options ---------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// One parser serves `-fplugin-arg-cygnet-OPTION`, `cygnet<OPTION;OPTION>` and
// `-mllvm -cygnet=OPTION`.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_SELECTION_OPTIONS_H
#define CYGNET_SELECTION_OPTIONS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <optional>
#include <string>
#include <vector>

namespace cygnet {

enum class DeviceMode : uint8_t { Stub, Hooks, Count, Off };

struct Options {
  std::vector<std::string> Lists;
  std::vector<std::string> ScorepFilters;
  std::vector<std::string> ExcludedFiles;
  std::vector<std::string> ExcludedFunctions;
  std::optional<DeviceMode> Device;
  unsigned MinSize = 0;
  bool SkipSystemHeaders = false;
  bool Guard = false;
  bool Profile = false;
  bool AfterInlining = false;

  DeviceMode deviceMode() const {
    return Device.value_or(Profile ? DeviceMode::Off : DeviceMode::Stub);
  }

  static llvm::Expected<Options> parse(llvm::ArrayRef<std::string> Arguments);
  /// For options joined by semicolons.
  static llvm::Expected<Options> parseJoined(llvm::StringRef Arguments);
};

} // namespace cygnet

#endif // CYGNET_SELECTION_OPTIONS_H
