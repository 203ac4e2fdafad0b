//===- Guest.h - Another OMPT tool beside Cygnet's ------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// libomp starts one tool only, so Cygnet starts the other and passes every
// event on. The guest sees data words of its own for regions and tasks.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_OPENMP_GUEST_H
#define CYGNET_OPENMP_GUEST_H

#include "openmp/Handoff.h"

namespace cygnet::runtime {

inline constexpr int EventLimit = 64;
extern ompt_callback_t GuestCallbacks[EventLimit];

template <typename Type> Type forGuest(Type Argument) { return Argument; }

inline ompt_data_t *forGuest(ompt_data_t *Data) {
  Handoff *Own = handoffIn(Data);
  return Own ? &Own->GuestData : Data;
}

template <typename... Types>
void tellGuest(ompt_callbacks_t Event, Types... Arguments) {
  if (ompt_callback_t Callback = GuestCallbacks[Event])
    reinterpret_cast<void (*)(Types...)>(Callback)(forGuest(Arguments)...);
}

/// Asks libomp to send \p Event to \p Handler, which must call tellGuest.
/// Unless \p IsWanted, that waits until the guest asks for the event.
void setAnyHandler(ompt_callbacks_t Event, ompt_callback_t Handler,
                   bool IsWanted);

template <typename Callback>
void setHandler(ompt_callbacks_t Event, Callback Handler,
                bool IsWanted = true) {
  setAnyHandler(Event, reinterpret_cast<ompt_callback_t>(Handler), IsWanted);
}

/// Looks for a tool in the program, in its libraries and in OMP_TOOL_LIBRARIES.
void findGuest(unsigned Version, const char *Runtime);
void connectToRuntime(ompt_function_lookup_t Lookup);
void initializeGuest(int InitialDevice);
void finalizeGuest();

} // namespace cygnet::runtime

#endif // CYGNET_OPENMP_GUEST_H
