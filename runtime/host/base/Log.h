//===- Log.h - The runtime's messages on standard error -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_BASE_LOG_H
#define CYGNET_HOST_BASE_LOG_H

#include "host/base/Text.h"

namespace cygnet::runtime {

using Message = FixedString<512>;

/// Prints `cygnet: TEXT` on the program's standard error.
void say(const Message &Text);

/// The same from a background thread, which has none of the program's files. A
/// message that it cannot deliver waits for sayPending.
void sayFromBackground(const Message &Text);
void sayPending();

} // namespace cygnet::runtime

#endif // CYGNET_HOST_BASE_LOG_H
