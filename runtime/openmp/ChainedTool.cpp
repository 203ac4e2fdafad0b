//===- ChainedTool.cpp - Another OMPT tool beside Cygnet's ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "openmp/ChainedTool.h"
#include "host/base/Log.h"
#include "host/base/Text.h"
#include <dlfcn.h>
#include <stdlib.h>

namespace cygnet::runtime {

ompt_callback_t ChainedCallbacks[EventLimit];

static ompt_start_tool_result_t *ChainedTool;
static ompt_function_lookup_t LibompLookup;
static ompt_callback_t Handlers[EventLimit];
/// Cygnet needs the event even if the chained tool does not.
static bool IsHandledByCygnet[EventLimit];

template <typename Function> static Function fromLibomp(const char *Name) {
  return reinterpret_cast<Function>(LibompLookup(Name));
}

namespace {
template <ompt_callbacks_t Event, typename Callback> struct Forwarder;
template <ompt_callbacks_t Event, typename... Types>
struct Forwarder<Event, void (*)(Types...)> {
  static void call(Types... Arguments) { tellChainedTool(Event, Arguments...); }
};
} // namespace

/// Only events with a region's or task's data need to pass through Cygnet.
static void addForwarders() {
#define CYGNET_FORWARD(Event, Type)                                            \
  setHandler(                                                                  \
      ompt_callback_##Event,                                                   \
      &Forwarder<ompt_callback_##Event, ompt_callback_##Type##_t>::call,       \
      /*IsAlwaysNeeded=*/false)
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
                   bool IsAlwaysNeeded) {
  Handlers[Event] = Handler;
  IsHandledByCygnet[Event] = IsAlwaysNeeded;
  if (IsAlwaysNeeded)
    fromLibomp<ompt_set_callback_t>("ompt_set_callback")(Event, Handler);
}

static bool isKnownEvent(int Event) { return Event > 0 && Event < EventLimit; }

static ompt_set_result_t setChainedCallback(ompt_callbacks_t Event,
                                            ompt_callback_t Callback) {
  if (isKnownEvent(Event)) {
    ChainedCallbacks[Event] = Callback;
    if (Handlers[Event] && (Callback || IsHandledByCygnet[Event]))
      Callback = Handlers[Event];
  }
  return fromLibomp<ompt_set_callback_t>("ompt_set_callback")(Event, Callback);
}

static int getChainedCallback(ompt_callbacks_t Event,
                              ompt_callback_t *Callback) {
  if (!isKnownEvent(Event) || !ChainedCallbacks[Event])
    return 0;
  *Callback = ChainedCallbacks[Event];
  return 1;
}

static ompt_get_parallel_info_t GetParallelInfo;
static ompt_get_task_info_t GetTaskInfo;

static int getParallelInfo(int Level, ompt_data_t **Region, int *TeamSize) {
  int Found = GetParallelInfo(Level, Region, TeamSize);
  if (Found && Region)
    *Region = forChainedTool(*Region);
  return Found;
}

static int getTaskInfo(int Level, int *Flags, ompt_data_t **Task,
                       ompt_frame_t **Frame, ompt_data_t **Region,
                       int *Number) {
  int Found = GetTaskInfo(Level, Flags, Task, Frame, Region, Number);
  if (Found && Task)
    *Task = forChainedTool(*Task);
  if (Found && Region)
    *Region = forChainedTool(*Region);
  return Found;
}

static ompt_interface_fn_t lookUpForChainedTool(const char *Name) {
  auto Erased = [](auto *Function) {
    return reinterpret_cast<ompt_interface_fn_t>(Function);
  };
  if (isEqual(Name, "ompt_set_callback"))
    return Erased(setChainedCallback);
  if (isEqual(Name, "ompt_get_callback"))
    return Erased(getChainedCallback);
  if (isEqual(Name, "ompt_get_parallel_info"))
    return Erased(getParallelInfo);
  if (isEqual(Name, "ompt_get_task_info"))
    return Erased(getTaskInfo);
  return LibompLookup(Name);
}

void findChainedTool(void *EarlierTool, unsigned Version, const char *Runtime) {
  auto Start = [&](void *Found) {
    using Function = ompt_start_tool_result_t *(unsigned, const char *);
    if (Found && !ChainedTool)
      ChainedTool = reinterpret_cast<Function *>(Found)(Version, Runtime);
  };
  auto Try = [&](void *Library) { Start(dlsym(Library, "ompt_start_tool")); };
  Start(EarlierTool);
  Try(RTLD_NEXT);
  const char *Rest = secure_getenv("OMP_TOOL_LIBRARIES");
  while (!ChainedTool && Rest && *Rest) {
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

void connectToLibomp(ompt_function_lookup_t Lookup) {
  LibompLookup = Lookup;
  GetParallelInfo =
      fromLibomp<ompt_get_parallel_info_t>("ompt_get_parallel_info");
  GetTaskInfo = fromLibomp<ompt_get_task_info_t>("ompt_get_task_info");
  addForwarders();
}

void initializeChainedTool(int InitialDevice) {
  if (!ChainedTool ||
      ChainedTool->initialize(lookUpForChainedTool, InitialDevice,
                              &ChainedTool->tool_data))
    return;
  ChainedTool = nullptr;
  for (int Event = 0; Event < EventLimit; ++Event)
    if (ChainedCallbacks[Event])
      setChainedCallback(static_cast<ompt_callbacks_t>(Event), nullptr);
}

void finalizeChainedTool() {
  if (ChainedTool && ChainedTool->finalize)
    ChainedTool->finalize(&ChainedTool->tool_data);
}

} // namespace cygnet::runtime
