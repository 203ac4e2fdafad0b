//===- Regions.cpp - Regions, tasks and waits in the call tree ------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// These events only choose where a thread's calls hang. A region's or task's
// own probe counts it, and folds onto the node that is made for it here.
//===----------------------------------------------------------------------===//

#include "openmp/Events.h"
#include "openmp/Guest.h"

namespace cygnet::runtime {

using format::SiteKind;

static constexpr NamelessSite BarrierWait(SiteKind::BarrierWait);
static constexpr NamelessSite TaskWait(SiteKind::TaskWait);
static constexpr NamelessSite IdleWorker(SiteKind::Idle);

static void beginParallel(ompt_data_t *Task, const ompt_frame_t *Frame,
                          ompt_data_t *Region, unsigned Threads, int Flags,
                          const void *Code) {
  const layout::Site *Site = takeConstruct(
      Flags & ompt_parallel_league ? SiteKind::Teams : SiteKind::Parallel,
      nullptr);
  Node *Current = currentNode();
  beginDetour(Detour::Kind::Region,
              Current && Site ? findChild(*Current, *Site).Row : nullptr);
  handOff(*Region);
  tellGuest(ompt_callback_parallel_begin, Task, Frame, Region, Threads, Flags,
            Code);
}

static void endParallel(ompt_data_t *Region, ompt_data_t *Task, int Flags,
                        const void *Code) {
  tellGuest(ompt_callback_parallel_end, Region, Task, Flags, Code);
  endHandoff(Region);
  endDetour(Detour::Kind::Region);
}

static void joinAsWorker(const Handoff &Region) {
  Thread *Own = thisThread();
  if (!Own)
    return;
  beginDetour(Detour::Kind::ImplicitTask, takeOver(Region));
  if (!Own->Idle && !UsesRoots)
    publish(Own->Idle, &findChild(Own->Paths.Top, IdleWorker.Site));
  publish(Own->JoinedEpoch, Region.Epoch);
  publish(Own->RegionEpoch, &Region.Epoch);
}

static void onImplicitTask(ompt_scope_endpoint_t Endpoint, ompt_data_t *Region,
                           ompt_data_t *Task, unsigned Threads, unsigned Index,
                           int Flags) {
  if (Endpoint == ompt_scope_begin) {
    Handoff *From = handoffIn(Region);
    if (From && !(Self && From->Home == Self->OpenMP))
      joinAsWorker(*From);
    else
      beginDetour(Detour::Kind::ImplicitTask, nullptr);
  }
  tellGuest(ompt_callback_implicit_task, Endpoint, Region, Task, Threads, Index,
            Flags);
  if (Endpoint != ompt_scope_end)
    return;
  endDetour(Detour::Kind::ImplicitTask);
  if (Self && !innermostDetour())
    publish(Self->RegionEpoch, nullptr);
}

static void beginWait(const NamelessSite &Kind) {
  Node *Wait = currentNode();
  if (Wait) {
    // With no path, as in libomp's helper threads, nobody is kept waiting.
    Wait = &findChild(*Wait, (Wait->Parent ? Kind : IdleWorker).Site);
    ++Wait->Calls;
  }
  beginDetour(Detour::Kind::Wait, rowOf(Wait));
}

static void onWait(ompt_sync_region_t Kind, ompt_scope_endpoint_t Endpoint,
                   ompt_data_t *Region, ompt_data_t *Task, const void *Code) {
  if (Endpoint == ompt_scope_begin) {
    beginWait(Kind == ompt_sync_region_taskwait ||
                      Kind == ompt_sync_region_taskgroup
                  ? TaskWait
                  : BarrierWait);
  } else if (const Detour *Last = innermostDetour();
             Last && Last->Cause != Detour::Kind::ImplicitTask) {
    endDetour(Detour::Kind::Wait);
  }
  tellGuest(ompt_callback_sync_region_wait, Kind, Endpoint, Region, Task, Code);
}

static void createTask(ompt_data_t *Parent, const ompt_frame_t *Frame,
                       ompt_data_t *Task, int Flags, int HasDependences,
                       const void *Code) {
  // A wait for dependences is reported as a task that completes when it ends.
  if (Flags & ompt_task_taskwait)
    beginWait(TaskWait);
  else if (Flags & (ompt_task_explicit | ompt_task_target))
    handOff(*Task);
  tellGuest(ompt_callback_task_create, Parent, Frame, Task, Flags,
            HasDependences, Code);
}

static void scheduleTask(ompt_data_t *Prior, ompt_task_status_t Status,
                         ompt_data_t *Next) {
  tellGuest(ompt_callback_task_schedule, Prior, Status, Next);
  if (Status == ompt_taskwait_complete)
    return endDetour(Detour::Kind::Wait);
  bool Suspends = Status == ompt_task_switch || Status == ompt_task_yield;
  const Detour *Last = innermostDetour();
  // An untied task also leaves its thread by switching back.
  if (Next && Last && Last->Cause == Detour::Kind::Task &&
      Last->Task == Prior && (!Suspends || Last->Suspended == Next))
    endDetour(Detour::Kind::Task);
  else if (Handoff *From = Suspends ? handoffIn(Next) : nullptr)
    beginDetour(Detour::Kind::Task, takeOver(*From), Next, Prior);
  if (Status == ompt_task_complete || Status == ompt_task_late_fulfill ||
      (Status == ompt_task_cancel && Next))
    endHandoff(Prior);
}

void listenToRegions() {
  setHandler<ompt_callback_parallel_begin_t>(ompt_callback_parallel_begin,
                                             beginParallel);
  setHandler<ompt_callback_parallel_end_t>(ompt_callback_parallel_end,
                                           endParallel);
  setHandler<ompt_callback_implicit_task_t>(ompt_callback_implicit_task,
                                            onImplicitTask);
  setHandler<ompt_callback_sync_region_t>(ompt_callback_sync_region_wait,
                                          onWait);
  setHandler<ompt_callback_task_create_t>(ompt_callback_task_create,
                                          createTask);
  setHandler<ompt_callback_task_schedule_t>(ompt_callback_task_schedule,
                                            scheduleTask);
}

} // namespace cygnet::runtime
