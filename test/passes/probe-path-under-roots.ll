; Under context roots, a probe that goes in before inlining tests first whether
; the thread collects. It waits out inlining in two helpers.

; RUN: printf 'root:serve\nfunction:solve=allow\n' > %t.list
; RUN: %{opt} -passes='cygnet-plan<profile;list=%t.list>' -S %s | FileCheck %s

target triple = "x86_64-pc-linux-gnu"

; CHECK-LABEL: define void @solve()
; CHECK-NEXT: [[ROWS:%.+]] = call { ptr, ptr } @__cygnet.enter_under_roots(ptr @{{.*}}, i64 {{[0-9]+}}, i32 {{-?[1-9][0-9]*}})
; CHECK-NEXT: [[SAVED:%.+]] = extractvalue { ptr, ptr } [[ROWS]], 0
; CHECK-NEXT: extractvalue { ptr, ptr } [[ROWS]], 1
; CHECK-NEXT: call void @step()
; CHECK-NEXT: call void @__cygnet.return(ptr [[SAVED]])
; CHECK-NEXT: ret void

; CHECK-LABEL: define internal { ptr, ptr } @__cygnet.enter_under_roots(ptr %0, i64 %1, i32 %2)
; CHECK-NEXT: [[SLOT1:%.+]] = call align 8 ptr @llvm.threadlocal.address.p0(ptr align 8 @__cygnet_thread_layout{{[0-9]+}})
; CHECK-NEXT: [[CALLER:%.+]] = load volatile ptr, ptr [[SLOT1]], align 8, !nosanitize
; CHECK-NEXT: [[BITS:%.+]] = ptrtoint ptr [[CALLER]] to i64
; CHECK-NEXT: [[BIT:%.+]] = and i64 [[BITS]], 8
; CHECK-NEXT: [[COLLECTS:%.+]] = icmp eq i64 [[BIT]], 0
; CHECK-NEXT: br i1 [[COLLECTS]], label %[[INSIDE:.+]], label %[[OUTSIDE:.+]], !prof
; CHECK-EMPTY:
; CHECK-NEXT: [[INSIDE]]:
; CHECK-NEXT: [[EDGE:%.+]] = add i64 %1, 0
; CHECK-NEXT: [[KEY_AT:%.+]] = getelementptr inbounds i8, ptr [[CALLER]], i64 [[EDGE]]
; CHECK-NEXT: [[KEY:%.+]] = load i32, ptr [[KEY_AT]], align 4, !nosanitize
; CHECK-NEXT: [[DIFFERS:%.+]] = icmp ne i32 [[KEY]], %2
; CHECK:      call ptr asm sideeffect {{.*}} @__cygnet_enter_anywhere_layout{{[0-9]+}})
; CHECK:      store volatile ptr
; CHECK-NEXT: br label %[[JOIN:.+]]
; CHECK-EMPTY:
; CHECK-NEXT: [[JOIN]]:
; CHECK-NEXT: [[PARENT:%.+]] = phi ptr
; CHECK-NEXT: [[CHILD:%.+]] = phi ptr
; CHECK-NEXT: br label %[[BODY:.+]]
; CHECK-EMPTY:
; CHECK-NEXT: [[OUTSIDE]]:
; CHECK-NEXT: br label %[[BODY]]
; CHECK-EMPTY:
; CHECK-NEXT: [[BODY]]:
; CHECK-NEXT: [[RESTORED:%.+]] = phi ptr [ [[PARENT]], %[[JOIN]] ], [ [[CALLER]], %[[OUTSIDE]] ]
; CHECK-NEXT: phi ptr [ [[CHILD]], %[[JOIN]] ], [ [[CALLER]], %[[OUTSIDE]] ]
; CHECK-NEXT: insertvalue { ptr, ptr } poison, ptr [[RESTORED]], 0

; CHECK-LABEL: define internal void @__cygnet.return(ptr %0)
; CHECK-NEXT: [[SLOT4:%.+]] = call align 8 ptr @llvm.threadlocal.address.p0(ptr align 8 @__cygnet_thread_layout{{[0-9]+}})
; CHECK-NEXT: store volatile ptr %0, ptr [[SLOT4]], align 8, !nosanitize
; CHECK-NEXT: ret void
; CHECK-NEXT: }
define void @solve() nounwind {
  call void @step()
  ret void
}

declare void @step()
