//===- ContextStack.h - Where a thread returns to after an event ----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A probe keeps its caller's context in its own stack frame. OMPT's begin and
// end events come in separate calls, so the contexts to restore are kept in a
// stack here. A thread that runs a task while it waits at a barrier has,
// innermost last:
//
//   Region, ImplicitTask, Wait, Task
//===----------------------------------------------------------------------===//

#ifndef CYGNET_OPENMP_CONTEXTSTACK_H
#define CYGNET_OPENMP_CONTEXTSTACK_H

#include "openmp/ThreadState.h"
#include <omp-tools.h>

namespace cygnet::runtime {

/// The kind of event that began, and whose end will restore the context.
enum class Scope : uint8_t { Region, ImplicitTask, Task, Wait, Target };

struct SavedContext {
  Scope Cause;
  /// This is empty if the event did not change the context.
  Context Before;
  /// For a Task: the task itself, and the one that it suspended.
  const ompt_data_t *Task;
  const ompt_data_t *SuspendedTask;
  SavedContext *Outer;
};

/// Makes \p Inside current, unless it is empty, until the scope ends.
void beginScope(Scope Cause, Context Inside, const ompt_data_t *Task = nullptr,
                const ompt_data_t *SuspendedTask = nullptr);

/// Ends the innermost scope of this kind, and any inside it.
void endScope(Scope Cause);

/// Returns null if the calling thread is in no scope.
const SavedContext *innermostScope();

} // namespace cygnet::runtime

#endif // CYGNET_OPENMP_CONTEXTSTACK_H
