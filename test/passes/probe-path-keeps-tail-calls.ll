; A tail call that may be recursive gets a second version, which exits first. It
; runs when the callee's row is no deeper than the caller's.

; RUN: %{opt} -passes='cygnet<profile>' -S %s | FileCheck %s

target triple = "x86_64-pc-linux-gnu"

; CHECK-LABEL: define void @dispatch(ptr %next)
; CHECK:      [[PARENT:%.+]] = phi ptr
; CHECK:      [[OWN:%.+]] = load volatile ptr
; CHECK-NEXT: [[OWN_DEPTH_AT:%.+]] = getelementptr inbounds i8, ptr [[OWN]], i64 4
; CHECK-NEXT: [[OWN_DEPTH:%.+]] = load i32, ptr [[OWN_DEPTH_AT]]
; CHECK-NEXT: [[PARENT_DEPTH_AT:%.+]] = getelementptr inbounds i8, ptr [[PARENT]], i64 4
; CHECK-NEXT: [[PARENT_DEPTH:%.+]] = load i32, ptr [[PARENT_DEPTH_AT]]
; CHECK-NEXT: [[RECURSIVE:%.+]] = icmp ule i32 [[OWN_DEPTH]], [[PARENT_DEPTH]]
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

; Another file's function may lead back, and so may one that the linker can replace.
; CHECK-LABEL: define void @leaves_the_file()
; CHECK-COUNT-2: tail call void @elsewhere()
define void @leaves_the_file() nounwind {
  tail call void @elsewhere()
  ret void
}

; CHECK-LABEL: define void @calls_a_default()
; CHECK-COUNT-2: tail call void @default()
define void @calls_a_default() nounwind {
  tail call void @default()
  ret void
}

; These callees cannot lead back, so they always run on their caller's path.
; CHECK-LABEL: define void @stays(
; CHECK-NOT: icmp ule
; CHECK-LABEL: define weak void @default()
define void @stays(i32 %which, ptr %text) nounwind {
  switch i32 %which, label %local [i32 0, label %libc
                                   i32 1, label %lock
                                   i32 2, label %api]
local:
  tail call void @leaf()
  ret void
libc:
  tail call i64 @strlen(ptr %text)
  ret void
lock:
  tail call i32 @pthread_mutex_unlock(ptr %text)
  ret void
api:
  tail call void @cygnet_stop()
  ret void
}

define weak void @default() nounwind {
  ret void
}

define void @leaf() nounwind {
  ret void
}

declare void @elsewhere()
declare i64 @strlen(ptr)
declare i32 @pthread_mutex_unlock(ptr)
declare void @cygnet_stop()
