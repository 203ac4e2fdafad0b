; Under context roots, a function that is probed after inlining keeps its plain
; body, and jumps to a probed copy while the thread collects. Only x86 does so.

; RUN: echo 'root:serve' > %t.list
; RUN: %{opt} -mtriple=x86_64-pc-linux-gnu -passes='cygnet<profile;list=%t.list>' -S %s | FileCheck %s
; RUN: %{opt} -mtriple=aarch64-linux-gnu -passes='cygnet<profile;list=%t.list>' -S %s \
; RUN:   | FileCheck %s --check-prefix=ARM --implicit-check-not=solve.probed

; CHECK-LABEL: define void @solve(i32 %size)
; CHECK-NEXT: [[SLOT1:%.+]] = call align 8 ptr @llvm.threadlocal.address.p0(ptr align 8 @__cygnet_thread_layout{{[0-9]+}})
; CHECK-NEXT: [[ROW:%.+]] = load volatile ptr, ptr [[SLOT1]], align 8, !nosanitize
; CHECK-NEXT: [[BITS:%.+]] = ptrtoint ptr [[ROW]] to i64
; CHECK-NEXT: [[BIT:%.+]] = and i64 [[BITS]], 8
; CHECK-NEXT: [[COLLECTS:%.+]] = icmp eq i64 [[BIT]], 0
; CHECK-NEXT: br i1 [[COLLECTS]], label %[[INSIDE:.+]], label %[[OUTSIDE:.+]], !prof
; CHECK-EMPTY:
; CHECK-NEXT: [[INSIDE]]:
; CHECK-NEXT: musttail call void @solve.probed(i32 %size)
; CHECK-NEXT: ret void
; CHECK-EMPTY:
; CHECK-NEXT: [[OUTSIDE]]:
; CHECK-NEXT: call void @step()
; CHECK-NEXT: ret void
; CHECK-NEXT: }
; ARM: call ptr @__cygnet_enter_layout{{[0-9]+}}(
define void @solve(i32 %size) nounwind {
  call void @step()
  ret void
}

declare void @step()

; CHECK-LABEL: define internal void @solve.probed(i32 %size)
; CHECK-NEXT: [[SLOT1:%.+]] = call align 8 ptr @llvm.threadlocal.address.p0(ptr align 8 @__cygnet_thread_layout{{[0-9]+}})
; CHECK-NEXT: [[CALLER:%.+]] = load volatile ptr, ptr [[SLOT1]], align 8, !nosanitize
; CHECK-NEXT: [[KEY_AT:%.+]] = getelementptr inbounds i8, ptr [[CALLER]], i64 [[#EDGE:]]
; CHECK-NEXT: [[KEY:%.+]] = load i32, ptr [[KEY_AT]], align 4, !nosanitize
; CHECK-NEXT: [[DIFFERS:%.+]] = icmp ne i32 [[KEY]], {{-?[1-9][0-9]*$}}
; CHECK:      [[PARENT:%.+]] = phi ptr [ {{.*}} ], [ [[CALLER]],
; CHECK:      call void @step()
; CHECK-NEXT: [[SLOT2:%.+]] = call align 8 ptr @llvm.threadlocal.address.p0(ptr align 8 @__cygnet_thread_at_exit_layout{{[0-9]+}})
; CHECK-NEXT: store volatile ptr [[PARENT]], ptr [[SLOT2]], align 8, !nosanitize
; CHECK-NEXT: ret void
; CHECK-NEXT: }
