; The bare hook is one call at the entry, which never becomes a tail call. A GPU
; also gets a weak stub for it.

; RUN: %{opt} -mtriple=x86_64-pc-linux-gnu -passes=cygnet -S %s | FileCheck %s --check-prefixes=CHECK,HOST
; RUN: %{opt} -mtriple=nvptx64-nvidia-cuda -passes=cygnet -S %s | FileCheck %s --check-prefixes=CHECK,GPU

; CHECK-LABEL: define void @solve()
; CHECK-NEXT: notail call void @__cyg_profile_func_enter_bare()
; CHECK-NEXT: call void @step()
; CHECK-NEXT: ret void
; CHECK-NEXT: }
define void @solve() "instrument-function-entry-inlined"="__cyg_profile_func_enter_bare" {
  call void @step()
  ret void
}

declare void @step()

; HOST: declare void @__cyg_profile_func_enter_bare()
; GPU: define weak hidden void @__cyg_profile_func_enter_bare()
