; A tail call that may be recursive gets a second version, which exits first. It
; runs when the callee's row is no deeper than the caller's.

; RUN: %{opt} -passes='cygnet<profile>' -S %s | FileCheck %s

target triple = "x86_64-pc-linux-gnu"

; CHECK-LABEL: define void @dispatch(ptr %next)
; CHECK:      [[PARENT:%.+]] = phi ptr
; CHECK-NEXT: [[CHILD:%.+]] = phi ptr
; CHECK-NEXT: [[PARENT_DEPTH_AT:%.+]] = getelementptr inbounds i8, ptr [[PARENT]], i64 4
; CHECK-NEXT: [[PARENT_DEPTH:%.+]] = load i32, ptr [[PARENT_DEPTH_AT]]
; CHECK-NEXT: [[CHILD_DEPTH_AT:%.+]] = getelementptr inbounds i8, ptr [[CHILD]], i64 4
; CHECK-NEXT: [[CHILD_DEPTH:%.+]] = load i32, ptr [[CHILD_DEPTH_AT]]
; CHECK-NEXT: [[RECURSIVE:%.+]] = icmp ule i32 [[CHILD_DEPTH]], [[PARENT_DEPTH]]
; CHECK-NEXT: br i1 [[RECURSIVE]], label %[[JUMP:.+]], label %[[STAY:.+]]
; CHECK-EMPTY:
; CHECK-NEXT: [[JUMP]]:
; CHECK-NEXT: [[SLOT4:%.+]] = call align 8 ptr @llvm.threadlocal.address.p0(ptr align 8 @__cygnet_thread_at_exit_layout{{[0-9]+}})
; CHECK-NEXT: store volatile ptr [[PARENT]], ptr [[SLOT4]], align 8, !nosanitize
; CHECK-NEXT: tail call void %next()
; CHECK-NEXT: ret void
; CHECK-EMPTY:
; CHECK-NEXT: [[STAY]]:
; CHECK-NEXT: br label %[[CALL:.+]]
; CHECK-EMPTY:
; CHECK-NEXT: [[CALL]]:
; CHECK-NEXT: tail call void %next()
; CHECK-NEXT: [[SLOT5:%.+]] = call align 8 ptr @llvm.threadlocal.address.p0(ptr align 8 @__cygnet_thread_at_exit_layout{{[0-9]+}})
; CHECK-NEXT: store volatile ptr [[PARENT]], ptr [[SLOT5]], align 8, !nosanitize
; CHECK-NEXT: ret void
; CHECK-NEXT: }
define void @dispatch(ptr %next) nounwind {
  tail call void %next()
  ret void
}
