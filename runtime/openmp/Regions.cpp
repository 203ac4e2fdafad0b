//===- Regions.cpp - Regions, tasks and waits in the call tree ------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// These events only choose the node beneath which a thread's calls are counted.
// A region's or task's own probe counts it, as a recursive call of the node
// that is made for it here.
//===----------------------------------------------------------------------===//

#include "host/threads/ThreadLife.h"
#include "host/tree/Tree.h"
#include "openmp/ChainedTool.h"
#include "openmp/ConstructNames.h"
#include "openmp/ContextStack.h"
#include "openmp/Events.h"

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
  beginScope(Scope::Region, Current && Site
                                ? Context::of(findCallee(*Current, *Site))
                                : Context());
  beginHandoff(*Region);
  if (OpenMPThread *Caller = existingOpenMPThread();
      Caller && Threads > 1 && !Caller->TeamRegion.load())
    Caller->TeamRegion.store(handoffIn(Region));
  tellChainedTool(ompt_callback_parallel_begin, Task, Frame, Region, Threads,
                  Flags, Code);
}

static void endParallel(ompt_data_t *Region, ompt_data_t *Task, int Flags,
                        const void *Code) {
  tellChainedTool(ompt_callback_parallel_end, Region, Task, Flags, Code);
  if (OpenMPThread *Caller = existingOpenMPThread();
      Caller && Caller->TeamRegion.load() == handoffIn(Region))
    Caller->TeamRegion.store(nullptr);
  endHandoff(Region);
  endScope(Scope::Region);
}

static void joinAsWorker(const Handoff &Region) {
  OpenMPThread *Worker = thisOpenMPThread();
  if (!Worker)
    return;
  beginScope(Scope::ImplicitTask, takeOver(Region));
  OpenMPThread *Maker = Region.Maker.load(), *Outer = Maker->Leader.load();
  Worker->follow(Outer ? Outer : Maker);
  if (!Worker->IdlePath.load() && !UsesRoots.load())
    Worker->IdlePath.store(
        &findCallee(CallingThread->Paths.Top, IdleWorker.Site));
  Worker->JoinedEpoch.store(Region.Epoch.load());
  Worker->RegionEpoch.store(&Region.Epoch);
}

static void onImplicitTask(ompt_scope_endpoint_t Endpoint, ompt_data_t *Region,
                           ompt_data_t *Task, unsigned Threads, unsigned Index,
                           int Flags) {
  if (Endpoint == ompt_scope_begin) {
    Handoff *Work = handoffIn(Region);
    if (Work && Work->Maker.load() != existingOpenMPThread())
      joinAsWorker(*Work);
    else
      beginScope(Scope::ImplicitTask, Context());
    if (CallingThread && (Flags & ompt_task_implicit) &&
        !CallingThread->Figures->TeamPlace.load())
      CallingThread->Figures->TeamPlace.store(Index + 1);
  }
  tellChainedTool(ompt_callback_implicit_task, Endpoint, Region, Task, Threads,
                  Index, Flags);
  if (Endpoint != ompt_scope_end)
    return;
  endScope(Scope::ImplicitTask);
  if (OpenMPThread *Caller = existingOpenMPThread();
      Caller && !innermostScope())
    Caller->RegionEpoch.store(nullptr);
}

static void beginWait(const layout::Site &Place) {
  Node *Wait = currentNode();
  if (Wait) {
    // A thread that is on no path, such as a helper thread of libomp, keeps
    // nobody waiting, so its wait counts as idle time.
    Wait = &findCallee(*Wait, Wait->Parent ? Place : IdleWorker.Site);
    record(Wait->slowCalls());
  }
  beginScope(Scope::Wait, Wait ? Context::of(*Wait) : Context());
}

static void onWait(ompt_sync_region_t Kind, ompt_scope_endpoint_t Endpoint,
                   ompt_data_t *Region, ompt_data_t *Task, const void *Code) {
  if (Endpoint == ompt_scope_begin) {
    bool IsForTasks =
        Kind == ompt_sync_region_taskwait || Kind == ompt_sync_region_taskgroup;
    const layout::Site *Named =
        IsForTasks ? &TaskWait.Site
                   : takeConstruct(SiteKind::BarrierWait, nullptr);
    beginWait(Named ? *Named : BarrierWait.Site);
  } else if (const SavedContext *Innermost = innermostScope();
             Innermost && Innermost->Cause != Scope::ImplicitTask) {
    endScope(Scope::Wait);
  }
  tellChainedTool(ompt_callback_sync_region_wait, Kind, Endpoint, Region, Task,
                  Code);
}

static void createTask(ompt_data_t *Parent, const ompt_frame_t *Frame,
                       ompt_data_t *Task, int Flags, int HasDependences,
                       const void *Code) {
  // A wait for dependences is reported as a task that completes when it ends.
  if (Flags & ompt_task_taskwait)
    beginWait(TaskWait.Site);
  else if (Flags & (ompt_task_explicit | ompt_task_target))
    beginHandoff(*Task);
  if (Handoff *Work = Flags & ompt_task_untied ? handoffIn(Task) : nullptr)
    Work->IsUntiedTask = true;
  tellChainedTool(ompt_callback_task_create, Parent, Frame, Task, Flags,
                  HasDependences, Code);
}

static void scheduleTask(ompt_data_t *Prior, ompt_task_status_t Status,
                         ompt_data_t *Next) {
  tellChainedTool(ompt_callback_task_schedule, Prior, Status, Next);
  if (Status == ompt_taskwait_complete)
    return endScope(Scope::Wait);
  bool Suspends = Status == ompt_task_switch || Status == ompt_task_yield;
  const SavedContext *Innermost = innermostScope();
  // An untied task also leaves its thread by switching back.
  if (Next && Innermost && Innermost->Cause == Scope::Task &&
      Innermost->Task == Prior &&
      (!Suspends || Innermost->SuspendedTask == Next))
    endScope(Scope::Task);
  else if (Handoff *Work = Suspends ? handoffIn(Next) : nullptr)
    beginScope(Scope::Task, takeOver(*Work), Next, Prior);
  if (Status == ompt_task_complete || Status == ompt_task_late_fulfill ||
      (Status == ompt_task_cancel && Next)) {
    if (Handoff *Done = handoffIn(Prior); Done && Done->DeviceStartNs)
      endTargetTask(*Done);
    endHandoff(Prior);
  }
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
