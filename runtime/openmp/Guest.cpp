//===- Guest.cpp - Another OMPT tool beside Cygnet's ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "openmp/Guest.h"
#include "host/FileName.h"
#include "host/Messages.h"
#include <dlfcn.h>
#include <stdlib.h>

namespace cygnet::runtime {

ompt_callback_t GuestCallbacks[EventLimit];

static ompt_start_tool_result_t *Guest;
static ompt_function_lookup_t RuntimeLookup;
static ompt_callback_t Handlers[EventLimit];
/// Cygnet needs the event even if the guest does not.
static bool WantedEvents[EventLimit];

template <typename Function> static Function fromRuntime(const char *Name) {
  return reinterpret_cast<Function>(RuntimeLookup(Name));
}

namespace {
template <ompt_callbacks_t Event, typename Callback> struct Forwarder;
template <ompt_callbacks_t Event, typename... Types>
struct Forwarder<Event, void (*)(Types...)> {
  static void call(Types... Arguments) { tellGuest(Event, Arguments...); }
};
} // namespace

/// Only events with a region's or task's data need to pass through Cygnet.
static void addForwarders() {
#define CYGNET_FORWARD(Event, Type)                                            \
  setHandler(                                                                  \
      ompt_callback_##Event,                                                   \
      &Forwarder<ompt_callback_##Event, ompt_callback_##Type##_t>::call,       \
      /*IsWanted=*/false)
  CYGNET_FORWARD(dependences, dependences);
  CYGNET_FORWARD(task_dependence, task_dependence);
  CYGNET_FORWARD(work, work);
  CYGNET_FORWARD(masked, masked);
  CYGNET_FORWARD(sync_region, sync_region);
  CYGNET_FORWARD(cancel, cancel);
  CYGNET_FORWARD(reduction, sync_region);
  CYGNET_FORWARD(dispatch, dispatch);
  CYGNET_FORWARD(target_submit_emi, target_submit_emi);
#undef CYGNET_FORWARD
}

void setAnyHandler(ompt_callbacks_t Event, ompt_callback_t Handler,
                   bool IsWanted) {
  Handlers[Event] = Handler;
  WantedEvents[Event] = IsWanted;
  if (IsWanted)
    fromRuntime<ompt_set_callback_t>("ompt_set_callback")(Event, Handler);
}

static bool isKnownEvent(int Event) { return Event > 0 && Event < EventLimit; }

static ompt_set_result_t setGuestCallback(ompt_callbacks_t Event,
                                          ompt_callback_t Callback) {
  if (isKnownEvent(Event)) {
    GuestCallbacks[Event] = Callback;
    if (Handlers[Event] && (Callback || WantedEvents[Event]))
      Callback = Handlers[Event];
  }
  return fromRuntime<ompt_set_callback_t>("ompt_set_callback")(Event, Callback);
}

static int getGuestCallback(ompt_callbacks_t Event, ompt_callback_t *Callback) {
  if (!isKnownEvent(Event) || !GuestCallbacks[Event])
    return 0;
  *Callback = GuestCallbacks[Event];
  return 1;
}

static ompt_get_parallel_info_t GetParallelInfo;
static ompt_get_task_info_t GetTaskInfo;

static int getParallelInfo(int Level, ompt_data_t **Region, int *TeamSize) {
  int Found = GetParallelInfo(Level, Region, TeamSize);
  if (Found && Region)
    *Region = forGuest(*Region);
  return Found;
}

static int getTaskInfo(int Level, int *Flags, ompt_data_t **Task,
                       ompt_frame_t **Frame, ompt_data_t **Region,
                       int *Number) {
  int Found = GetTaskInfo(Level, Flags, Task, Frame, Region, Number);
  if (Found && Task)
    *Task = forGuest(*Task);
  if (Found && Region)
    *Region = forGuest(*Region);
  return Found;
}

static ompt_interface_fn_t lookUpForGuest(const char *Name) {
  auto Is = [&](const char *Known) {
    const char *Rest = after(Name, Known);
    return Rest && !*Rest;
  };
  auto Erased = [](auto *Function) {
    return reinterpret_cast<ompt_interface_fn_t>(Function);
  };
  return Is("ompt_set_callback")        ? Erased(setGuestCallback)
         : Is("ompt_get_callback")      ? Erased(getGuestCallback)
         : Is("ompt_get_parallel_info") ? Erased(getParallelInfo)
         : Is("ompt_get_task_info")     ? Erased(getTaskInfo)
                                        : RuntimeLookup(Name);
}

void findGuest(unsigned Version, const char *Runtime) {
  auto Try = [&](void *Library) {
    using Start = ompt_start_tool_result_t *(unsigned, const char *);
    if (void *Found = Guest ? nullptr : dlsym(Library, "ompt_start_tool"))
      Guest = reinterpret_cast<Start *>(Found)(Version, Runtime);
  };
  Try(RTLD_DEFAULT);
  Try(RTLD_NEXT);
  const char *Rest = secure_getenv("OMP_TOOL_LIBRARIES");
  while (!Guest && Rest && *Rest) {
    PathString Path;
    while (*Rest && *Rest++ != ':')
      Path << Rest[-1];
    if (!Path.size())
      continue;
    if (void *Library = dlopen(Path.data(), RTLD_LAZY))
      Try(Library);
    else
      say(Message() << "cannot load a tool in OMP_TOOL_LIBRARIES: "
                    << dlerror());
  }
}

void connectToRuntime(ompt_function_lookup_t Lookup) {
  RuntimeLookup = Lookup;
  GetParallelInfo =
      fromRuntime<ompt_get_parallel_info_t>("ompt_get_parallel_info");
  GetTaskInfo = fromRuntime<ompt_get_task_info_t>("ompt_get_task_info");
  addForwarders();
}

void initializeGuest(int InitialDevice) {
  if (!Guest ||
      Guest->initialize(lookUpForGuest, InitialDevice, &Guest->tool_data))
    return;
  Guest = nullptr;
  for (int Event = 0; Event < EventLimit; ++Event)
    if (GuestCallbacks[Event])
      setGuestCallback(static_cast<ompt_callbacks_t>(Event), nullptr);
}

void finalizeGuest() {
  if (Guest && Guest->finalize)
    Guest->finalize(&Guest->tool_data);
}

} // namespace cygnet::runtime
