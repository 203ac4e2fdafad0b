//===- Saver.h - Saving while the program runs ----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Saving has a thread of its own, so a slow file system delays no sample.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_OUTPUT_SAVER_H
#define CYGNET_HOST_OUTPUT_SAVER_H

namespace cygnet::runtime {

/// Call this again in a forked child. False if the thread cannot be made.
bool startSaver();

} // namespace cygnet::runtime

#endif // CYGNET_HOST_OUTPUT_SAVER_H
