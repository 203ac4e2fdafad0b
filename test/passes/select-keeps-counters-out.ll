; cygnet-select only attaches attributes, which pgo-instr-gen then obeys.

; RUN: printf 'function:skipped=skip\n!fun:forbidden\n' > %t.list
; RUN: %{opt} -passes='cygnet-select<list=%t.list>,pgo-instr-gen' -S %s \
; RUN:   | FileCheck %s --implicit-check-not=__cyg_profile

target triple = "x86_64-pc-linux-gnu"

; CHECK-LABEL: define void @counted()
; CHECK-NEXT: llvm.instrprof.increment
define void @counted() {
  ret void
}

; CHECK: Function Attrs: skipprofile
; CHECK-NEXT: define void @skipped()
; CHECK-NEXT: ret void
define void @skipped() {
  ret void
}

; CHECK: Function Attrs: noprofile
; CHECK-NEXT: define void @forbidden()
; CHECK-NEXT: ret void
define void @forbidden() {
  ret void
}
