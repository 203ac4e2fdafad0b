; The path probe checks one key, counts in the edge, and moves the thread to the
; callee's row. Each exit restores the caller's row. A target without the
; assembly stub calls the slow path plainly.

; RUN: %{opt} -mtriple=x86_64-pc-linux-gnu -passes='cygnet<profile>' -S %s | FileCheck %s
; RUN: %{opt} -mtriple=aarch64-linux-gnu -passes='cygnet<profile>' -S %s | FileCheck %s --check-prefix=ARM

source_filename = "/src/a.c"

; CHECK: @cygnet.site = private unnamed_addr constant [48 x i8] c"{{.*}}solve\00\00/src/a.c\00\00
; CHECK: @__cygnet_thread_layout1 = external thread_local(initialexec) global [16 x i8]

; CHECK-LABEL: define void @solve()
; CHECK-SAME: prefix [2 x i64] [i64 3563584730013713356, i64 {{-?[1-9][0-9]*}}]
; CHECK-NEXT: [[SLOT1:%.+]] = call align 8 ptr @llvm.threadlocal.address.p0(ptr align 8 @__cygnet_thread_layout1)
; CHECK-NEXT: [[CALLER:%.+]] = load volatile ptr, ptr [[SLOT1]], align 8, !nosanitize
; CHECK-NEXT: [[KEY_AT:%.+]] = getelementptr inbounds i8, ptr [[CALLER]], i64 [[#EDGE:]]
; CHECK-NEXT: [[KEY:%.+]] = load i32, ptr [[KEY_AT]], align 4, !nosanitize
; CHECK-NEXT: [[DIFFERS:%.+]] = icmp ne i32 [[KEY]], {{-?[1-9][0-9]*$}}
; CHECK-NEXT: br i1 [[DIFFERS]], label %[[MISS:.+]], label %[[HIT:.+]], !prof [[UNLIKELY:![0-9]+]]
; CHECK-EMPTY:
; CHECK-NEXT: [[MISS]]:
; CHECK-NEXT: [[ADDED:%.+]] = call ptr asm sideeffect ".byte 0x48, 0x8d, 0x64, 0x24, 0x80, 0x41, 0xff, 0xd3", "={ax},0,{r11},~{memory},{{.*}}"(ptr @cygnet.site, ptr @__cygnet_miss_anywhere_layout1)
; CHECK-NEXT: [[SLOT2:%.+]] = call align 8 ptr @llvm.threadlocal.address.p0(ptr align 8 @__cygnet_thread_layout1)
; CHECK-NEXT: [[MOVED:%.+]] = load volatile ptr, ptr [[SLOT2]], align 8, !nosanitize
; CHECK-NEXT: br label %[[JOIN:.+]]
; CHECK-EMPTY:
; CHECK-NEXT: [[HIT]]:
; CHECK-NEXT: [[CALLS_AT:%.+]] = getelementptr inbounds i8, ptr [[CALLER]], i64 [[#EDGE+8]]
; CHECK-NEXT: [[CALLS:%.+]] = load i64, ptr [[CALLS_AT]], align 8, !nosanitize
; CHECK-NEXT: [[MORE:%.+]] = add i64 [[CALLS]], 1
; CHECK-NEXT: store i64 [[MORE]], ptr [[CALLS_AT]], align 8, !nosanitize
; CHECK-NEXT: [[CHILD_AT:%.+]] = getelementptr inbounds i8, ptr [[CALLER]], i64 [[#EDGE+16]]
; CHECK-NEXT: [[KNOWN:%.+]] = load ptr, ptr [[CHILD_AT]], align 8, !nosanitize
; CHECK-NEXT: br label %[[JOIN]]
; CHECK-EMPTY:
; CHECK-NEXT: [[JOIN]]:
; CHECK-NEXT: [[PARENT:%.+]] = phi ptr [ [[MOVED]], %[[MISS]] ], [ [[CALLER]], %[[HIT]] ]
; CHECK-NEXT: [[CHILD:%.+]] = phi ptr [ [[ADDED]], %[[MISS]] ], [ [[KNOWN]], %[[HIT]] ]
; CHECK-NEXT: [[SLOT3:%.+]] = call align 8 ptr @llvm.threadlocal.address.p0(ptr align 8 @__cygnet_thread_layout1)
; CHECK-NEXT: store volatile ptr [[CHILD]], ptr [[SLOT3]], align 8, !nosanitize
; CHECK-NEXT: call void @step()
; CHECK-NEXT: [[SLOT4:%.+]] = call align 8 ptr @llvm.threadlocal.address.p0(ptr align 8 @__cygnet_thread_layout1)
; CHECK-NEXT: store volatile ptr [[PARENT]], ptr [[SLOT4]], align 8, !nosanitize
; CHECK-NEXT: ret void
; CHECK-NEXT: }
define void @solve() nounwind {
  call void @step()
  ret void
}

declare void @step()

; CHECK: [[UNLIKELY]] = !{!"branch_weights", i32 1, i32 1048575}

; ARM: [[ADDED:%.+]] = call ptr @__cygnet_miss_layout1(ptr @cygnet.site)
; ARM: phi ptr [ [[ADDED]],
