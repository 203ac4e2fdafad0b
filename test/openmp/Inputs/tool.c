// An OMPT tool that checks its own data words, and tells what it saw.
#include <assert.h>
#include <omp-tools.h>
#include <stdio.h>

static ompt_get_parallel_info_t GetParallelInfo;
static _Atomic int Acquires[ompt_mutex_ordered + 1], Workers;

static void onAcquire(ompt_mutex_t Kind, unsigned Hint, unsigned Implementation,
                      ompt_wait_id_t Lock, const void *Code) {
  ++Acquires[Kind];
}

static void onParallel(ompt_data_t *Task, const ompt_frame_t *Frame,
                       ompt_data_t *Region, unsigned Threads, int Flags,
                       const void *Code) {
  assert(Region->value == 0);
  Region->value = 42;
}

static void onImplicitTask(ompt_scope_endpoint_t Endpoint, ompt_data_t *Region,
                           ompt_data_t *Task, unsigned Threads, unsigned Index,
                           int Flags) {
  if (Endpoint != ompt_scope_begin || (Flags & ompt_task_initial))
    return;
  ompt_data_t *Asked = 0;
  int Size = 0;
  GetParallelInfo(0, &Asked, &Size);
  assert(Region->value == 42 && Asked->value == 42);
  ++Workers;
}

static int initialize(ompt_function_lookup_t Lookup, int Device,
                      ompt_data_t *Data) {
  ompt_set_callback_t Set = (ompt_set_callback_t)Lookup("ompt_set_callback");
  GetParallelInfo = (ompt_get_parallel_info_t)Lookup("ompt_get_parallel_info");
  Set(ompt_callback_mutex_acquire, (ompt_callback_t)onAcquire);
  Set(ompt_callback_parallel_begin, (ompt_callback_t)onParallel);
  Set(ompt_callback_implicit_task, (ompt_callback_t)onImplicitTask);
  return 1;
}

static void finalize(ompt_data_t *Data) {
  printf(
      "tool: workers=%d lock=%d test_lock=%d nest_lock=%d test_nest_lock=%d\n",
      Workers, Acquires[ompt_mutex_lock], Acquires[ompt_mutex_test_lock],
      Acquires[ompt_mutex_nest_lock], Acquires[ompt_mutex_test_nest_lock]);
}

ompt_start_tool_result_t *ompt_start_tool(unsigned Version,
                                          const char *Runtime) {
  static ompt_start_tool_result_t Tool = {initialize, finalize, {0}};
  return &Tool;
}
