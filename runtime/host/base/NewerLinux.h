//===- NewerLinux.h - Numbers that Linux 4.18's headers lack --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The runtime must be the same whichever headers it was built with. These
// numbers are alike on all processors.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_BASE_NEWERLINUX_H
#define CYGNET_HOST_BASE_NEWERLINUX_H

#include <stdint.h>

namespace cygnet::runtime::newer {

inline constexpr long Clone3 = 435, CloseRange = 436,
                      LandlockRestrictSelf = 446;

inline constexpr unsigned CloseRangeUnshare = 2, SeccompNewListener = 8;

/// AT_MINSIGSTKSZ, in the auxiliary vector, is the size of a signal's frame.
inline constexpr unsigned long AuxMinSignalStack = 51;

/// SS_AUTODISARM disables a signal stack while a handler runs on it.
inline constexpr int SignalStackAutoDisarm = INT32_MIN;

/// MADV_COLLAPSE asks for huge pages at once.
inline constexpr int AdviseCollapse = 25;

} // namespace cygnet::runtime::newer

#endif // CYGNET_HOST_BASE_NEWERLINUX_H
