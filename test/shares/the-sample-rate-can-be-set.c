// CYGNET_SAMPLE_RATE gives that many samples for each second of CPU time.

// REQUIRES: two-cores
// RUN: %{scratch} && export CYGNET_PROFILE_FILE=run.cygprof
// RUN: cygnet cc clang -O2 %s -o app
// RUN: for time in on timer; do for rate in 200 5000; do \
// RUN:   env CYGNET_TIME=$time CYGNET_SAMPLE_RATE=$rate ./app && \
// RUN:   %{figures} run.cygprof "near(cpu_samples('work'), $rate / 2, 0.3)" \
// RUN:   || exit 1; done; done
// RUN: env CYGNET_SAMPLE_RATE=1000000 ./app 2>&1 | FileCheck %s

// CHECK: is not a number of samples a second from 1 to 10000; using the usual

#include "work.h"

OUT void work(void) { burnMs(500); }

int main(void) { work(); }
