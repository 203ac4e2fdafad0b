//===- Log.h - The runtime's messages on standard error -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_BASE_LOG_H
#define CYGNET_HOST_BASE_LOG_H

#include "host/base/Text.h"

namespace cygnet::runtime {

using Message = FixedString<512>;

/// Appends the description of an `errno` value. `strerror` may allocate and
/// needs the thread's locale, and glibc has `strerrordesc_np` only from 2.32
/// on.
void describeError(Message &Text, int Error);

/// Notes which file standard error is. Call this once, at the start.
void rememberStandardError();

/// Prints `cygnet: TEXT` if descriptor 2 is still the file that
/// rememberStandardError noted. A daemon may have closed it, and opened a file
/// of its own with the same number.
void say(const Message &Text);

/// Keeps a message for sayPending. The background thread needs this, since it
/// has none of the program's descriptors.
void sayLater(const Message &Text);
void sayPending();

} // namespace cygnet::runtime

#endif // CYGNET_HOST_BASE_LOG_H
