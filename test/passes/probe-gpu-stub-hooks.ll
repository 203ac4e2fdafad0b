; On a GPU with no hooks of the user's, the calls have null arguments and go to
; private stubs. They go in before inlining even when asked for later, and the
; optimiser removes them.

; RUN: %{opt} -passes=cygnet -S %s | FileCheck %s
; RUN: %{opt} -passes='cygnet-plan<after-inlining>' -S %s | FileCheck %s
; RUN: %{opt} -passes='cygnet,default<O2>' -S %s | FileCheck %s --check-prefix=GONE --implicit-check-not=__cyg_

target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: define void @solve()
; CHECK-NEXT: call void @__cyg_profile_func_enter(ptr null, ptr null)
; CHECK-NEXT: call void @step()
; CHECK-NEXT: call void @__cyg_profile_func_exit(ptr null, ptr null)
; CHECK-NEXT: ret void
; CHECK-NEXT: }
; GONE: call void @step()
define void @solve() nounwind {
  call void @step()
  ret void
}

declare void @step()

; CHECK-LABEL: define internal void @__cyg_profile_func_enter(
; CHECK-NEXT: ret void
; CHECK-NEXT: }
; CHECK-LABEL: define internal void @__cyg_profile_func_exit(
; CHECK-NEXT: ret void
; CHECK-NEXT: }
