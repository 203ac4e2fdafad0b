//===- cygnet.h - Controlling the profile from the program ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// These functions are optional: a program built with `profile` records from its
// start and writes the profile by itself. They work from any thread, and from
// signal handlers.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_CYGNET_H
#define CYGNET_CYGNET_H

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

/// Stops recording calls and time, in all threads.
void cygnet_stop(void);

/// Resumes recording after cygnet_stop.
void cygnet_start(void);

/// Forgets all calls and time so far.
void cygnet_reset(void);

/// Writes what was recorded so far to \p Path or, if that is null, to the
/// process's own profile. Returns 0, or an `errno` value.
int cygnet_write(const char *Path);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif // CYGNET_CYGNET_H
