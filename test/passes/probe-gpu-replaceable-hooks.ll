; With device=hooks, the calls are convergent, and go to weak stubs that another
; file's hooks replace.

; RUN: %{opt} -passes='cygnet<device=hooks>' -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: define void @solve()
; CHECK-NEXT: call void @__cyg_profile_func_enter(ptr @solve, ptr null) [[CALL:#[0-9]+]]
; CHECK-NEXT: call void @step()
; CHECK-NEXT: call void @__cyg_profile_func_exit(ptr @solve, ptr null) [[CALL]]
; CHECK-NEXT: ret void
; CHECK-NEXT: }
define void @solve() nounwind {
  call void @step()
  ret void
}

declare void @step()

; CHECK: define weak hidden void @__cyg_profile_func_enter(
; CHECK: define weak hidden void @__cyg_profile_func_exit(
; CHECK: attributes [[CALL]] = { convergent nounwind }
