//===- KillSignals.h - A last save when the program is killed -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// While SIGTERM, SIGINT or SIGHUP would end the program, a handler saves the
// profile, and then lets the signal do so. To the program the signal still
// seems to have its default action, so one that installs its handler only in
// that case, as Python does, goes on doing so.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_PROCESS_KILLSIGNALS_H
#define CYGNET_HOST_PROCESS_KILLSIGNALS_H

#include "host/base/SyscallFilter.h"

#include <signal.h>

namespace cygnet::runtime {

/// Call this once, and only if the program's calls of `sigaction` are seen.
/// \p IsProfiled says whether the calling process has a profile to save.
void startCatchingKillSignals(bool (*IsProfiled)());

/// Installs the handler if \p Signal is one of those and has its default
/// action, or sees to that for when SA_RESETHAND brings the default back.
void catchIfDefault(int Signal);

/// Gives all these signals their default action back, or catches them again.
void releaseKillSignals();
void catchKillSignals();

void restartKillSignalsInChild();

/// Whether the handler could end the process under \p Filter.
bool canDieUnder(const SyscallFilter &Filter);

/// These replace a handler of the runtime's by what the program has installed.
void hideKillHandler(int Signal, struct sigaction &Action);
sighandler_t hideKillHandler(int Signal, sighandler_t Handler);

} // namespace cygnet::runtime

#endif // CYGNET_HOST_PROCESS_KILLSIGNALS_H
