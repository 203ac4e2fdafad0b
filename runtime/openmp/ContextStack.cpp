//===- ContextStack.cpp - Where a thread returns to after an event --------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "openmp/ContextStack.h"

namespace cygnet::runtime {

void beginScope(Scope Cause, Context Inside, const ompt_data_t *Task,
                const ompt_data_t *SuspendedTask) {
  OpenMPThread *Caller = thisOpenMPThread();
  if (!Caller)
    return;
  if (!Caller->UnsavedContexts && !Caller->FreeContexts)
    Caller->FreeContexts = create<SavedContext>(Priority::Essential);
  if (Caller->UnsavedContexts || !Caller->FreeContexts) {
    // A task's end is recognised only by its SavedContext, so no endScope will
    // come for an unsaved task.
    Caller->UnsavedContexts += Cause != Scope::Task;
    return;
  }
  SavedContext &Saved = *Caller->FreeContexts;
  Caller->FreeContexts = Saved.Outer;
  Saved = {Cause, Inside ? Context::current() : Context(), Task, SuspendedTask,
           Caller->Innermost};
  Caller->Innermost = &Saved;
  if (Inside)
    Inside.makeCurrent();
}

void endScope(Scope Cause) {
  OpenMPThread *Caller = existingOpenMPThread();
  if (!Caller)
    return;
  if (Caller->UnsavedContexts) {
    --Caller->UnsavedContexts;
    return;
  }
  SavedContext *Ending = Caller->Innermost;
  while (Ending && Ending->Cause != Cause)
    Ending = Ending->Outer;
  if (!Ending)
    return;
  if (Ending->Before)
    Ending->Before.makeCurrent();
  // The chain from the innermost scope to the ending one becomes free.
  SavedContext *Freed = Caller->Innermost;
  Caller->Innermost = Ending->Outer;
  Ending->Outer = Caller->FreeContexts;
  Caller->FreeContexts = Freed;
}

const SavedContext *innermostScope() {
  OpenMPThread *Caller = existingOpenMPThread();
  return Caller ? Caller->Innermost : nullptr;
}

} // namespace cygnet::runtime
