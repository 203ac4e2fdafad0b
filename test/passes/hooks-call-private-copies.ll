; A hook and an ifunc resolver call copies of their callees, which have no hooks.
; The originals keep theirs, unless they cannot be copied.

; RUN: %{opt} -passes=cygnet -S %s | FileCheck %s

target triple = "x86_64-pc-linux-gnu"

@fast = ifunc void (), ptr @resolve

; CHECK-LABEL: define void @__cyg_profile_func_enter(
; CHECK-NEXT: call void @format.unprobed.{{[0-9]+}}()
; CHECK-NEXT: call void @replaceable()
; CHECK-NEXT: ret void
define void @__cyg_profile_func_enter(ptr %function, ptr %site) nounwind {
  call void @format()
  call void @replaceable()
  ret void
}

; CHECK-LABEL: define ptr @resolve()
; CHECK-NEXT: call void @format.unprobed()
; CHECK-NEXT: ret ptr null
define ptr @resolve() nounwind {
  call void @format()
  ret ptr null
}

; CHECK-LABEL: define void @format()
; CHECK: call void @__cyg_profile_func_enter(ptr @format,
; CHECK-NEXT: call void @format()
define void @format() nounwind {
  call void @format()
  ret void
}

; CHECK-LABEL: define weak void @replaceable()
; CHECK-NEXT: ret void
define weak void @replaceable() nounwind {
  ret void
}

; CHECK-LABEL: define internal void @format.unprobed()
; CHECK-NEXT: call void @format.unprobed()
; CHECK-NEXT: ret void
