//===- Options.h - Cygnet's options ---------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// One parser serves `-fplugin-arg-cygnet-OPTION`, `cygnet<OPTION;OPTION>` and
// `-mllvm -cygnet=OPTION`. The table of options is in Options.cpp.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_OPTIONS_OPTIONS_H
#define CYGNET_OPTIONS_OPTIONS_H

#include "selection/Filters.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <optional>
#include <string>
#include <vector>

namespace cygnet {

/// The values of the option `device`.
enum class DeviceMode : uint8_t { Stub, Hooks, Count, Off };

struct Options {
  Filters Filter;
  std::optional<DeviceMode> Device;
  unsigned MinSize = 0;
  bool Guard = false;
  bool Profile = false;
  bool CountsWork = false;
  bool AfterInlining = false;
  bool IsForExecutable = false;
  bool HasLibraryCalls = true;

  DeviceMode deviceMode() const {
    return Device.value_or(Profile ? DeviceMode::Off : DeviceMode::Stub);
  }

  /// Reads arguments such as `guard` and `list=app.list`.
  static llvm::Expected<Options> parse(llvm::ArrayRef<std::string> Arguments);
};

/// Splits the `guard;list=app.list` of a pass's name into arguments.
std::vector<std::string> splitArguments(llvm::StringRef Joined);

} // namespace cygnet

#endif // CYGNET_OPTIONS_OPTIONS_H
