; Where Clang asked for hooks, a function that it left out stays without, and
; LLVM's own pass finds nothing left to do.

; RUN: %{opt} -passes='cygnet,function(ee-instrument)' -S %s | FileCheck %s

; CHECK-LABEL: define void @asked()
; CHECK: call void @__cyg_profile_func_enter
; CHECK-NOT: call void @__cyg_profile_func_enter
define void @asked() "instrument-function-entry"="__cyg_profile_func_enter" "instrument-function-exit"="__cyg_profile_func_exit" {
  ret void
}

; CHECK-LABEL: define void @leftOut()
; CHECK-NEXT: ret void
define void @leftOut() {
  ret void
}
