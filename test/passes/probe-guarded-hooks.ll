; Guarded hooks pass the depth from the entry to the exit, and each setjmp closes
; the frames that longjmp skipped. The guard is linked in.

; RUN: %{opt} -passes='cygnet<guard>' -S %s | FileCheck %s

target triple = "x86_64-pc-linux-gnu"

; CHECK: @__cygnet_guard_layout1 = linkonce_odr thread_local global

; CHECK-LABEL: define void @solve(ptr %buffer)
; CHECK-NEXT: [[LOCAL:%.+]] = alloca i64
; CHECK-NEXT: [[SITE:%.+]] = call ptr @llvm.returnaddress(i32 0)
; CHECK-NEXT: [[DEPTH:%.+]] = call i64 @__cygnet_guard_enter_layout1(ptr @solve, ptr [[SITE]])
; CHECK-NEXT: [[MARK:%.+]] = call i64 @__cygnet_guard_mark_layout1()
; CHECK-NEXT: store volatile i64 [[MARK]], ptr [[LOCAL]]
; CHECK-NEXT: %jumped = call i32 @setjmp(ptr %buffer)
; CHECK-NEXT: [[SAVED:%.+]] = load volatile i64, ptr [[LOCAL]]
; CHECK-NEXT: call void @__cygnet_guard_rewind_layout1(i64 [[SAVED]])
; CHECK-NEXT: call void @__cygnet_guard_exit_layout1(i64 [[DEPTH]])
; CHECK-NEXT: ret void
; CHECK-NEXT: }
define void @solve(ptr %buffer) nounwind {
  %jumped = call i32 @setjmp(ptr %buffer)
  ret void
}

declare i32 @setjmp(ptr) returns_twice

; CHECK-DAG: define linkonce_odr hidden i64 @__cygnet_guard_enter_layout1(
; CHECK-DAG: define linkonce_odr hidden void @__cygnet_guard_exit_layout1(
; CHECK-DAG: define linkonce_odr hidden i64 @__cygnet_guard_mark_layout1(
; CHECK-DAG: define linkonce_odr hidden void @__cygnet_guard_rewind_layout1(
