// LLVM's flags for printing and timing passes know Cygnet's by name, in Clang
// and in opt.

// DEFINE: %{compile} = clang %{late-hooks} -c %s -o %t.o
// RUN: %{compile} -O2 -mllvm -print-pipeline-passes | FileCheck %s --check-prefix=PIPELINE
// RUN: %{compile} -O0 -mllvm -print-pipeline-passes | FileCheck %s --check-prefix=PIPELINE
// PIPELINE: {{(^|,)}}cygnet-plan,{{.*}}cygnet-insert-late,

// RUN: %{compile} -O2 -mllvm -print-before=cygnet-plan \
// RUN:   -mllvm -print-after=cygnet-plan,cygnet-insert-late 2>&1 \
// RUN:   | FileCheck %s --check-prefix=PRINT --implicit-check-not='IR Dump'
// PRINT: IR Dump Before cygnet-plan on [module]
// PRINT-NOT: __cyg
// PRINT: IR Dump After cygnet-plan on [module]
// PRINT: define {{.*}} @solve({{.*}} !__cygnet_plan_layout{{[0-9]+}}
// PRINT: IR Dump After cygnet-insert-late on [module]
// PRINT: call void @__cyg_profile_func_enter(

// RUN: %{compile} -O2 -ftime-report 2>&1 | FileCheck %s --check-prefix=TIME
// TIME-DAG: %) cygnet-plan{{$}}
// TIME-DAG: %) cygnet-insert-late{{$}}

// RUN: %{compile} -O2 -ftime-trace=%t.json -ftime-trace-granularity=0
// RUN: FileCheck %s --check-prefix=TRACE < %t.json
// TRACE: "CygnetFacts"
// TRACE-SAME: "CygnetPlan"
// TRACE-SAME: "CygnetEmit"
// TRACE-SAME: "cygnet-plan"

// DEFINE: %{all} = cygnet-select<list=/dev/null>,cygnet-plan<guard;min-size=3>,cygnet-insert-late,cygnet
// RUN: clang -S -emit-llvm %s -o %t.ll
// RUN: %{opt} -passes='%{all}' -print-pipeline-passes -disable-output %t.ll \
// RUN:   | FileCheck %s --check-prefix=OPT -DALL='%{all}'
// OPT: {{^}}[[ALL]]{{(,|$)}}

// RUN: %{opt} -passes='%{all}' -print-after=cygnet-select,cygnet -disable-output %t.ll 2>&1 \
// RUN:   | FileCheck %s --check-prefix=OPT-PRINT --implicit-check-not='IR Dump'
// OPT-PRINT: IR Dump After cygnet-select on [module]
// OPT-PRINT: IR Dump After cygnet on [module]

// RUN: %{opt} -passes='default<O1>' -cygnet=guard -print-pipeline-passes -disable-output %t.ll \
// RUN:   | FileCheck %s --check-prefix=DEFAULT
// DEFAULT: ,cygnet-plan<guard>,{{.*}},cygnet-insert-late,

int solve(int Size) { return Size + 1; }
