//===- ChainedTool.h - Another OMPT tool beside Cygnet's ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// libomp starts one tool only, so Cygnet starts the other and passes every
// event on, which is called tool chaining. The chained tool sees data words of
// its own for regions and tasks.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_OPENMP_CHAINEDTOOL_H
#define CYGNET_OPENMP_CHAINEDTOOL_H

#include "openmp/Handoff.h"

namespace cygnet::runtime {

inline constexpr int EventLimit = 64;
/// These are set while libomp starts its tool, before any event.
extern ompt_callback_t ChainedCallbacks[EventLimit];

template <typename Type> Type forChainedTool(Type Argument) { return Argument; }

inline ompt_data_t *forChainedTool(ompt_data_t *Data) {
  Handoff *Work = handoffIn(Data);
  return Work ? &Work->ChainedToolData : Data;
}

template <typename... Types>
void tellChainedTool(ompt_callbacks_t Event, Types... Arguments) {
  if (ompt_callback_t Callback = ChainedCallbacks[Event])
    reinterpret_cast<void (*)(Types...)>(Callback)(
        forChainedTool(Arguments)...);
}

/// Asks libomp to send \p Event to \p Handler, which must call tellChainedTool.
/// Unless \p IsAlwaysNeeded, the request is put off until the chained tool asks
/// for the event.
void setAnyHandler(ompt_callbacks_t Event, ompt_callback_t Handler,
                   bool IsAlwaysNeeded);

template <typename Callback>
void setHandler(ompt_callbacks_t Event, Callback Handler,
                bool IsAlwaysNeeded = true) {
  setAnyHandler(Event, reinterpret_cast<ompt_callback_t>(Handler),
                IsAlwaysNeeded);
}

/// Looks for a tool in the program, in its libraries and in OMP_TOOL_LIBRARIES.
void findChainedTool(void *EarlierTool, unsigned Version, const char *Runtime);
void connectToLibomp(ompt_function_lookup_t Lookup);
void initializeChainedTool(int InitialDevice);
void finalizeChainedTool();

} // namespace cygnet::runtime

#endif // CYGNET_OPENMP_CHAINEDTOOL_H
