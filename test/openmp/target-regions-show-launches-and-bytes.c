// Target directives appear with their launches and the bytes that they moved.

// REQUIRES: libomptarget
// RUN: %{scratch} && cp %s app.c
// RUN: cygnet cc clang %{cpu-offload} -O2 app.c -o app && ./app
// RUN: cygnet export --format=json . | %{python} -c 'import json, sys; \
// RUN:   [print(row["name"], row["launches"], row["bytes_to"], row["bytes_from"]) \
// RUN:    for row in json.load(sys.stdin)["targets"]]' > targets.txt

// RUN: FileCheck %s < targets.txt

// RUN: %{paths} . | grep '^main;main .target at app.c:[0-9]*. 1$'

// Without OMPT's events they have their launches, and the report says what is
// missing.
// RUN: rm *.cygprof && env OMP_TOOL=disabled ./app && cygnet report > report.txt
// RUN: grep -E '^ *3 .* - +- .*main .target at' report.txt
// RUN: grep 'bytes that target directives moved are not known' report.txt
// RUN: rm *.cygprof && env OMP_TARGET_OFFLOAD=disabled ./app
// RUN: %{figures} . '"no_target_events" not in caveats and "host_fallback" in caveats'

int main(void) {
  static char Bytes[1000];
  for (int I = 0; I < 3; ++I) {
// CHECK-DAG: main [target at app.c:[[@LINE+1]]] 3 3000 3000{{$}}
#pragma omp target map(Bytes)
    ++Bytes[0];
  }
// CHECK-DAG: main [target data at app.c:[[@LINE+1]]] 1 500 0{{$}}
#pragma omp target enter data map(to : Bytes[ : 500])
#pragma omp target nowait
  ;
#pragma omp taskwait
  return Bytes[0] != 3;
}
