// On one core, each look of the observer takes that core from the thread. Such
// looks are no samples of time ready: they would draw the real time ready of
// other phases to this one.

// RUN: %{scratch} && export CYGNET_PROFILE_FILE=run.cygprof
// RUN: cygnet cc clang -O2 %s -o app
// RUN: %{undisturbed} %{python} -c 'import os; os.sched_setaffinity(0, [min(os.sched_getaffinity(0))]); \
// RUN:   os.execl("app", "app")'
// RUN: %{figures} run.cygprof 'cpu("alone") > 90' \
// RUN:   'function("alone")["self_samples"] - cpu_samples("alone") <= 5'

#include "work.h"

OUT void alone(void) { burnMs(100); }

int main(void) { alone(); }
