//===- start-xray.cpp - Turns on XRay's profiling mode --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include <stdlib.h>
#include <xray/xray_interface.h>
#include <xray/xray_log_interface.h>

// XRAY_OPTIONS cannot start this mode.
[[clang::xray_never_instrument, gnu::constructor]] static void startXRay() {
  if (__xray_log_select_mode("xray-profiling") != XRAY_REGISTRATION_OK ||
      __xray_log_init_mode("xray-profiling", "") != XRAY_LOG_INITIALIZED ||
      __xray_patch() != SUCCESS)
    abort();
}
