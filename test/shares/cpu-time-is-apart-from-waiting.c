// On one core, work between sleeps has the CPU time and the sleeps have none.
// Time in system calls is CPU time, on the path that made them.

// RUN: %{scratch} && export CYGNET_PROFILE_FILE=run.cygprof
// RUN: cygnet cc clang -O2 %s -o app && ./app > clocks
// RUN: read computing reading < clocks
// RUN: %{figures} run.cygprof "near(cpu('light') + cpu('heavy'), $computing, 0.15)" \
// RUN:   "near(cpu('readZeros'), $reading, 0.3)" \
// RUN:   'near(cpu("light") / (cpu("light") + cpu("heavy")), 0.25, 0.3)' \
// RUN:   'cpu("rest") < 100' 'near(off_cpu("rest") - ready("rest"), 900, 0.15)' \
// RUN:   'near(total_cpu_ns, threads[0]["cpu_ns"], 0.02)'
// RUN: cygnet export --format=folded --weight=cpu run.cygprof | FileCheck %s

// CHECK: {{^}}main;heavy {{[0-9]{9}$}}

#define _GNU_SOURCE
#include "work.h"
#include <fcntl.h>
#include <sched.h>
#include <unistd.h>

OUT void light(void) { steps(500000); }
OUT void heavy(void) { steps(1500000); }
OUT void rest(void) { usleep(3000); }
OUT void readZeros(int File) {
  static char Buffer[1 << 20];
  for (int I = 0; I < 10000; ++I)
    REQUIRE(read(File, Buffer, sizeof Buffer) == sizeof Buffer);
}

int main(void) {
  cpu_set_t Cores;
  CPU_ZERO(&Cores);
  CPU_SET(sched_getcpu(), &Cores);
  REQUIRE(sched_setaffinity(0, sizeof Cores, &Cores) == 0);
  double Start = cpuMs();
  for (int Round = 0; Round < 300; ++Round)
    light(), heavy(), rest();
  double Middle = cpuMs();
  readZeros(open("/dev/zero", O_RDONLY));
  printf("%f %f\n", Middle - Start, cpuMs() - Middle);
}
