; The path probe checks one key, counts in the edge, and moves the thread to the
; callee's row. Each exit restores the caller's row. The slow path is a call
; that keeps the registers, or on other targets a plain one.

; RUN: %{opt} -mtriple=x86_64-pc-linux-gnu -passes='cygnet<profile>' -S %s | FileCheck %s
; RUN: %{opt} -mtriple=aarch64-linux-gnu -passes='cygnet<profile>' -S %s | FileCheck %s --check-prefix=ARM

source_filename = "/src/a.c"

; CHECK: [[FILE:@cygnet.text.[0-9A-F]+]] = private unnamed_addr constant [9 x i8] c"/src/a.c\00"
; CHECK: [[SITE:@cygnet.site.[0-9A-F]+]] = private unnamed_addr constant {{.*}} <{ i64 [[ID:-?[0-9]+]], i32 0, i8 0, i8 -64,
; CHECK-SAME: c"solve\00\00\01", i32 trunc (i64 sub (i64 ptrtoint (ptr [[FILE]] to i64), i64 ptrtoint (ptr [[SITE]] to i64)) to i32), [3 x i8] c"\00\00\01", i32 {{.*}}, [1 x i8] zeroinitializer }>
; CHECK: @__cygnet_thread_layout{{[0-9]+}} = external thread_local(initialexec) global [16 x i8]

; CHECK-LABEL: define void @solve()
; CHECK-SAME: prefix [1 x i64] [i64 [[ID]]]
; CHECK-NEXT: [[SLOT1:%.+]] = call align 8 ptr @llvm.threadlocal.address.p0(ptr align 8 @__cygnet_thread_layout{{[0-9]+}})
; CHECK-NEXT: [[CALLER:%.+]] = load volatile ptr, ptr [[SLOT1]], align 8, !nosanitize
; CHECK-NEXT: [[KEY_AT:%.+]] = getelementptr inbounds i8, ptr [[CALLER]], i64 [[#EDGE:]]
; CHECK-NEXT: [[KEY:%.+]] = load i32, ptr [[KEY_AT]], align 4, !nosanitize
; CHECK-NEXT: [[DIFFERS:%.+]] = icmp ne i32 [[KEY]], {{-?[1-9][0-9]*$}}
; CHECK-NEXT: br i1 [[DIFFERS]], label %[[MISS:.+]], label %[[HIT:.+]], !prof [[UNLIKELY:![0-9]+]]
; CHECK-EMPTY:
; CHECK-NEXT: [[MISS]]:
; CHECK-NEXT: [[MOVED:%.+]] = call preserve_mostcc ptr @__cygnet_enter_preserving_layout{{[0-9]+}}(ptr nest [[SITE]])
; CHECK-NEXT: [[SLOT2:%.+]] = call align 8 ptr @llvm.threadlocal.address.p0(ptr align 8 @__cygnet_thread_layout{{[0-9]+}})
; CHECK-NEXT: [[ADDED:%.+]] = load ptr, ptr [[SLOT2]], align 8, !nosanitize
; CHECK-NEXT: br label %[[JOIN:.+]]
; CHECK-EMPTY:
; CHECK-NEXT: [[HIT]]:
; CHECK-NEXT: [[CALLS_AT:%.+]] = getelementptr inbounds i8, ptr [[CALLER]], i64 [[#EDGE+8]]
; CHECK-NEXT: [[CALLS:%.+]] = load i64, ptr [[CALLS_AT]], align 8, !nosanitize
; CHECK-NEXT: [[MORE:%.+]] = add i64 [[CALLS]], 1
; CHECK-NEXT: store i64 [[MORE]], ptr [[CALLS_AT]], align 8, !nosanitize
; CHECK-NEXT: [[CHILD_AT:%.+]] = getelementptr inbounds i8, ptr [[CALLER]], i64 [[#EDGE+16]]
; CHECK-NEXT: [[KNOWN:%.+]] = load ptr, ptr [[CHILD_AT]], align 8, !nosanitize
; CHECK-NEXT: [[SLOT3:%.+]] = call align 8 ptr @llvm.threadlocal.address.p0(ptr align 8 @__cygnet_thread_layout{{[0-9]+}})
; CHECK-NEXT: store volatile ptr [[KNOWN]], ptr [[SLOT3]], align 8, !nosanitize
; CHECK-NEXT: br label %[[JOIN]]
; CHECK-EMPTY:
; CHECK-NEXT: [[JOIN]]:
; CHECK-NEXT: [[PARENT:%.+]] = phi ptr [ [[MOVED]], %[[MISS]] ], [ [[CALLER]], %[[HIT]] ]
; CHECK-NEXT: [[CHILD:%.+]] = phi ptr [ [[ADDED]], %[[MISS]] ], [ [[KNOWN]], %[[HIT]] ]
; CHECK-NEXT: call void @step()
; CHECK-NEXT: [[SLOT4:%.+]] = call align 8 ptr @llvm.threadlocal.address.p0(ptr align 8 @__cygnet_thread_at_exit_layout{{[0-9]+}})
; CHECK-NEXT: store volatile ptr [[PARENT]], ptr [[SLOT4]], align 8, !nosanitize
; CHECK-NEXT: ret void
; CHECK-NEXT: }
define void @solve() nounwind {
  call void @step()
  ret void
}

declare void @step()

; CHECK: [[UNLIKELY]] = !{!"branch_weights", i32 1, i32 1048575}

; ARM: [[MOVED:%.+]] = call ptr @__cygnet_enter_layout{{[0-9]+}}(ptr @cygnet.site.
; ARM: phi ptr [ [[MOVED]],
