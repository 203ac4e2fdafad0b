// A list or option that Clang would ignore, because the wrong library is loaded
// or only as a pass plugin, gets a warning.

// RUN: %{scratch} && echo 'function:solve=skip' > app.list
// DEFINE: %{load} =
// DEFINE: %{compile} = clang %{load} -finstrument-functions -S %s -o app.s
// DEFINE: %{warns} = FileCheck %s --implicit-check-not=warning:
// CHECK: cygnet: warning: '{{.*}}' is ignored, {{.*}}add -fplugin=PREFIX/lib/cygnet-clang-

// REDEFINE: %{load} = -fplugin=%{passes}
// RUN: %{compile} -fprofile-list=app.list 2>&1 | %{warns}
// RUN: echo %{arg}list=app.list > flags && %{compile} @flags 2>&1 | %{warns}
// RUN: %{compile} -fno-integrated-cc1 %{arg}list=app.list 2>&1 | %{warns}
// REDEFINE: %{load} = -fpass-plugin=%{passes}
// RUN: %{compile} -fprofile-list=app.list 2>&1 | %{warns}
// RUN: %{compile} 2>&1 | count 0

// A Clang that loads pass plugins early runs the whole plugin, and obeys.
// REDEFINE: %{load} = -fpass-plugin=%{plugin}
// RUN: %{compile} %{arg}list=app.list 2> messages
// RUN: if grep -q cyg_profile app.s; then %{warns} < messages; else count 0 < messages; fi

// The right flags are quiet, also with the other library and in a split
// compile.
// REDEFINE: %{load} = -fplugin=%{plugin} -fpass-plugin=%{passes}
// RUN: %{compile} -save-temps -fprofile-list=app.list 2>&1 | count 0
// RUN: not grep cyg_profile app.s
// RUN: clang -fpass-plugin=%{passes} -fprofile-instr-generate -fprofile-list=app.list -c %s 2>&1 | count 0

int solve(void) { return 0; }
