; A library call's probe takes the row from the probe just before it, and does
; not restore a row that an exit overwrites at once. A call or a volatile store
; in between may change the row, and a load may fault.

; RUN: %{opt} -passes='cygnet<profile>,verify' -S %s \
; RUN:   | grep -E '^define|volatile|call .*(free|atoi)' | FileCheck %s

target triple = "x86_64-pc-linux-gnu"

declare void @free(ptr) nounwind
declare i32 @atoi(ptr) nounwind

; CHECK-LABEL: define void @adjacent(
; CHECK-NEXT: load volatile
; CHECK-NEXT: store volatile
; CHECK-NEXT: store volatile
; CHECK-NEXT: call void @free(ptr %first)
; CHECK-NEXT: store volatile
; CHECK-NEXT: store volatile
; CHECK-NEXT: call void @free(ptr %second)
; CHECK-NEXT: store volatile
; CHECK-NEXT: define
define void @adjacent(ptr %first, ptr %second) nounwind {
  call void @free(ptr %first)
  call void @free(ptr %second)
  ret void
}

; CHECK-SAME: void @separated(
; CHECK: call i32 @atoi(
; CHECK-NEXT: load volatile
; CHECK: store volatile i8 0, ptr %second
; CHECK-NEXT: load volatile
; CHECK: call void @free(ptr %second)
; CHECK-NEXT: store volatile
; CHECK-NEXT: store volatile
; CHECK-NEXT: define
define void @separated(ptr %first, ptr %second, ptr %third, i1 %reads) nounwind {
  br label %again
again:
  br i1 %reads, label %read, label %release
read:
  call i32 @atoi(ptr %first)
  br label %release
release:
  call void @free(ptr %first)
  store volatile i8 0, ptr %second
  call void @free(ptr %second)
  %more = load i1, ptr %third
  br i1 %more, label %again, label %done
done:
  ret void
}

; CHECK-SAME: void @loop(
; CHECK-NEXT: load volatile
; CHECK-NOT: load volatile
; CHECK: call void @free(
; CHECK-NEXT: store volatile
; CHECK-NEXT: store volatile
define void @loop(ptr %block, i1 %repeats) nounwind {
  br label %again
again:
  call void @free(ptr %block)
  br i1 %repeats, label %again, label %done
done:
  ret void
}
