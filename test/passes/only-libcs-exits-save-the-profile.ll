; The runtime is told before a call leaves the process without destructors, and
; of CUDA's resets. A function of this file that has such a name is not libc's
; or CUDA's.

; RUN: %{opt} -passes='cygnet-plan<profile>' -S %s | FileCheck %s

target triple = "x86_64-pc-linux-gnu"

; CHECK-LABEL: define void @run()
; CHECK-NEXT: [[CALL:%.+]] = alloca
; CHECK-NEXT: call void @daemon()
; CHECK-NEXT: call i32 @cudaLaunchAll()
; CHECK: call void @__cygnet_before_gpu_call_layout1(ptr [[CALL]])
; CHECK-NEXT: [[STATUS:%.+]] = call i32 @cudaDeviceReset()
; CHECK-NEXT: call void @__cygnet_after_gpu_call_layout1(ptr [[CALL]], i32 [[STATUS]])
; CHECK-NEXT: call void @__cygnet_before_leaving_layout1()
; CHECK-NEXT: call i32 @execv(ptr null, ptr null)
; CHECK-NEXT: call void @__cygnet_after_leaving_layout1()
; CHECK-NEXT: call void @__cygnet_before_leaving_layout1()
; CHECK-NEXT: call void @_exit(i32 1)
; CHECK-NEXT: unreachable
define void @run() {
  call void @daemon()
  call i32 @cudaLaunchAll()
  call i32 @cudaDeviceReset()
  call i32 @execv(ptr null, ptr null)
  call void @_exit(i32 1)
  unreachable
}

define internal void @daemon() {
  ret void
}

define i32 @cudaLaunchAll() {
  ret i32 0
}

declare i32 @cudaDeviceReset()
declare i32 @execv(ptr, ptr)
declare void @_exit(i32) noreturn
