; On IR with no instrumentation attributes, the list alone decides, and a second
; run changes nothing.

; RUN: echo 'function:mesh::*=skip' > %t.list
; RUN: %{opt} -passes='cygnet<list=%t.list>' -S %s -o %t.once
; RUN: %{opt} -passes='cygnet<list=%t.list>,cygnet' -S %s -o %t.twice
; RUN: diff %t.once %t.twice
; RUN: FileCheck %s < %t.once
; RUN: %{opt} -passes='cygnet<list=%t.list>' -pass-remarks=cygnet -pass-remarks-missed=cygnet \
; RUN:   -disable-output %s 2>&1 | FileCheck %s --check-prefix=WHY

; CHECK-LABEL: define void @solve()
; CHECK: call void @__cyg_profile_func_enter(ptr @solve,
; CHECK: invoke void @mayThrow()
; CHECK: call void @__cyg_profile_func_exit(ptr @solve,
; CHECK-NEXT: ret void
; CHECK: landingpad
; CHECK: call void @__cyg_profile_func_exit(ptr @solve,
; CHECK-NEXT: resume
; WHY: 'solve' gets hooks: no rule matches
define void @solve() {
  call void @mayThrow()
  ret void
}

; CHECK-LABEL: define void @_ZN4mesh6refineEv()
; CHECK-NEXT: ret void
; WHY: 'mesh::refine' gets no hooks: 'function:mesh::*=skip' at {{.*}}.list:1{{$}}
define void @_ZN4mesh6refineEv() {
  ret void
}

; CHECK-LABEL: define void @_ZN4GridC1Ev(
; CHECK-NEXT: call void @_ZN4GridC2Ev
; WHY: 'Grid::Grid' gets no hooks: it only forwards
define void @_ZN4GridC1Ev(ptr %this) {
  call void @_ZN4GridC2Ev(ptr %this)
  ret void
}

; CHECK-LABEL: define void @_ZN4GridC2Ev(
; CHECK: call void @__cyg_profile_func_enter
define void @_ZN4GridC2Ev(ptr %this) {
  ret void
}

declare void @mayThrow()
