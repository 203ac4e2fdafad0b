; A GPU hook that this file defines gets the function's address, and the other
; hook stays a stub. A kernel is reported by a stand-in.

; RUN: %{opt} -passes=cygnet -S %s | FileCheck %s
; RUN: %{opt} -passes='cygnet<after-inlining>' -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

@last = global ptr null

; CHECK-LABEL: define internal void @__cyg_profile_func_enter(
; CHECK-NEXT: store ptr %function, ptr @last
; CHECK-NEXT: ret void
; CHECK-NEXT: }
define internal void @__cyg_profile_func_enter(ptr %function, ptr %site) {
  store ptr %function, ptr @last
  ret void
}

; CHECK-LABEL: define ptx_kernel void @launch()
; CHECK-NEXT: call void @__cyg_profile_func_enter(ptr @launch.kernel, ptr null)
; CHECK-NEXT: call void @__cyg_profile_func_exit(ptr null, ptr null)
; CHECK-NEXT: ret void
; CHECK-NEXT: }
define ptx_kernel void @launch() {
  ret void
}

; CHECK-LABEL: define void @solve()
; CHECK-NEXT: call void @__cyg_profile_func_enter(ptr @solve, ptr null)
; CHECK-NEXT: call void @step()
; CHECK-NEXT: call void @__cyg_profile_func_exit(ptr null, ptr null)
; CHECK-NEXT: ret void
; CHECK-NEXT: }
define void @solve() nounwind {
  call void @step()
  ret void
}

declare void @step()

; CHECK-LABEL: define internal void @__cyg_profile_func_exit(
; CHECK-NEXT: ret void
; CHECK-NEXT: }
