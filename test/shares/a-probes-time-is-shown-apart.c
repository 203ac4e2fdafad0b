// The time of a probe is not that of its function.

// RUN: %{scratch} && export CYGNET_PROFILE_FILE=run.cygprof
// RUN: cygnet cc clang -O2 %s -o app && ./app
// RUN: %{figures} --library run.cygprof 'cpu("[probes]") > total_cpu("loop") / 5' \
// RUN:   'function("[probes]")["kind"] == "probes"' 'count("nothing") == 3e8'

#include "spin.h"

OUT void nothing(void) { KEEP(); }

OUT void loop(void) {
  for (long Count = 0; Count < 300000000; ++Count)
    nothing();
}

int main(void) { loop(); }
