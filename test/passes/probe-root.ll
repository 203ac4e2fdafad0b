; A context root asks the runtime for its row, before inlining, and tells it of
; its end. A constructor announces that the program has roots.

; RUN: echo 'root:solve' > %t.list
; RUN: %{opt} -passes='cygnet-plan<profile;list=%t.list>' -S %s | FileCheck %s

target triple = "x86_64-pc-linux-gnu"

; CHECK: @llvm.global_ctors = {{.*}} { i32 101, ptr @cygnet.startup, ptr null }

; CHECK-LABEL: define void @solve()
; CHECK-NEXT: [[ENTRY:%.+]] = alloca
; CHECK: [[ROOT:%.+]] = call ptr @__cygnet_begin_entry_layout{{[0-9]+}}(ptr @cygnet.site.{{[0-9A-F]+}}, ptr [[ENTRY]])
; CHECK-NEXT: [[SLOT1:%.+]] = call align 8 ptr @llvm.threadlocal.address.p0(ptr align 8 @__cygnet_thread_layout{{[0-9]+}})
; CHECK-NEXT: [[CALLER:%.+]] = load volatile ptr, ptr [[SLOT1]], align 8, !nosanitize
; CHECK-NEXT: [[SLOT2:%.+]] = call align 8 ptr @llvm.threadlocal.address.p0(ptr align 8 @__cygnet_thread_layout{{[0-9]+}})
; CHECK-NEXT: store volatile ptr [[ROOT]], ptr [[SLOT2]], align 8, !nosanitize
; CHECK-NEXT: call void @step()
; CHECK-NEXT: call void @__cygnet_end_entry_layout{{[0-9]+}}(ptr [[ENTRY]])
; CHECK-NEXT: [[SLOT3:%.+]] = call align 8 ptr @llvm.threadlocal.address.p0(ptr align 8 @__cygnet_thread_at_exit_layout{{[0-9]+}})
; CHECK-NEXT: store volatile ptr [[CALLER]], ptr [[SLOT3]], align 8, !nosanitize
; CHECK-NEXT: ret void
; CHECK-NEXT: }
define void @solve() nounwind {
  call void @step()
  ret void
}

declare void @step()

; CHECK-LABEL: define internal void @cygnet.startup()
; CHECK-NEXT: call void @__cygnet_use_roots_layout{{[0-9]+}}()
; CHECK-NEXT: ret void
; CHECK-NEXT: }
