// An entry of a root, or a launch, takes as long as it does for the thread that
// made it, however many threads help. Spinning at a barrier stays a wait.

// REQUIRES: openmp
// RUN: %{scratch} && export CYGNET_PROFILE_FILE=run.cygprof && echo root:timestep > app.list
// RUN: cygnet cc clang %{openmp} %{arg}list=app.list -O2 %s -o app
// DEFINE: %{check} = %{figures} run.cygprof 'roots[0]["entries"] == 4' \
// DEFINE:   '350e6 < roots[0]["duration_ns"] <= processes[0]["wall_ns"]' \
// DEFINE:   'roots[0]["total_ns"] > 2 * roots[0]["duration_ns"]'
// RUN: env OMP_WAIT_POLICY=passive ./app && %{check}
// RUN: env OMP_WAIT_POLICY=passive CYGNET_SAMPLE_EVERY=2 ./app && %{check}

// RUN: env OMP_WAIT_POLICY=active KMP_USE_YIELD=0 ./app spin
// RUN: %{figures} run.cygprof 'cpu("[barrier wait]") > 0.8 * total_cpu_ns / 1e6'
// RUN: cygnet report --method --lines run.cygprof | FileCheck %s

// CHECK: on the CPU ({{.*}} of it in waits)
// CHECK: error line
// CHECK-NEXT: [barrier wait]

#include <omp.h>
#include <unistd.h>

void timestep(int Spins) {
#pragma omp parallel num_threads(Spins ? 2 : 4)
  if (!Spins || omp_get_thread_num() == 0)
    usleep(100000);
}

int main(int Count, char **Arguments) {
  for (int I = 0; I < 4; ++I)
    timestep(Count > 1);
}
