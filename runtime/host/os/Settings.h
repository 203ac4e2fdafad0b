//===- Settings.h - The CYGNET_* variables --------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_OS_SETTINGS_H
#define CYGNET_HOST_OS_SETTINGS_H

#include "host/base/Arena.h"
#include "host/base/System.h"
#include "host/base/Text.h"
#include "host/os/Launcher.h"

namespace cygnet::runtime {

/// The values of CYGNET_TIME.
enum class TimeMode : uint8_t { On, Timer, Off };

struct Settings {
  /// This is empty for the default name.
  PathString ProfileFile;
  uint64_t SampleEvery = 1;
  /// This is 0 unless CYGNET_SAMPLE_RATE is set.
  uint64_t SamplePeriodNs = 0;
  uint64_t MaxMemory = DefaultMemoryLimit;
  bool IsMaxMemoryGiven = false;
  bool FollowsHeap = false;
  /// This is 0 if the profile is saved only at the end.
  uint64_t SaveEveryNs = Second;
  bool IsSavePeriodGiven = false;
  TimeMode Time = TimeMode::On;
  /// Whether the process joins no ancestor's run.
  bool BeginsRun = false;
  /// The program has rights that its caller lacks, so it writes nothing.
  bool IsSetUserId = false;
  JobPlace Job;
};

/// Probes may run before readSettings, and then see the defaults.
const Settings &settings();

/// Call this once, at the start. For a bad value, it prints one message and
/// keeps the default.
void readSettings();

/// Does what CYGNET_TIME=off does. Call this before the runtime starts.
void turnTimeOff();

} // namespace cygnet::runtime

#endif // CYGNET_HOST_OS_SETTINGS_H
