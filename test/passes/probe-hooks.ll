; Hooks surround the body, and unwinding leaves through an exit hook too. A
; function whose address must not be taken is reported by a stand-in.

; RUN: %{opt} -passes=cygnet -S %s | FileCheck %s
; RUN: %{opt} -passes='cygnet<after-inlining>' -S %s | FileCheck %s --check-prefix=LATE

target triple = "x86_64-pc-linux-gnu"

; CHECK-LABEL: define void @solve() {{.*}} personality ptr @__gcc_personality_v0 {
; CHECK-NEXT: %local = alloca i32
; CHECK-NEXT: [[SITE1:%.+]] = call ptr @llvm.returnaddress(i32 0)
; CHECK-NEXT: call void @__cyg_profile_func_enter(ptr @solve, ptr [[SITE1]])
; CHECK-NEXT: invoke void @step()
; CHECK-NEXT: to label %[[RETURN:.+]] unwind label %[[PAD:.+]]
; CHECK-EMPTY:
; CHECK-NEXT: [[RETURN]]:
; CHECK-NEXT: [[SITE2:%.+]] = call ptr @llvm.returnaddress(i32 0)
; CHECK-NEXT: call void @__cyg_profile_func_exit(ptr @solve, ptr [[SITE2]])
; CHECK-NEXT: ret void
; CHECK-EMPTY:
; CHECK-NEXT: [[PAD]]:
; CHECK-NEXT: [[THROWN:%.+]] = landingpad { ptr, i32 }
; CHECK-NEXT: cleanup
; CHECK-NEXT: [[SITE3:%.+]] = call ptr @llvm.returnaddress(i32 0)
; CHECK-NEXT: call void @__cyg_profile_func_exit(ptr @solve, ptr [[SITE3]])
; CHECK-NEXT: resume { ptr, i32 } [[THROWN]]
; CHECK-NEXT: }
define void @solve() {
  %local = alloca i32
  call void @step()
  ret void
}

; CHECK-LABEL: define internal void @tiny()
; CHECK-NEXT: [[SITE1:%.+]] = call ptr @llvm.returnaddress(i32 0)
; CHECK-NEXT: call void @__cyg_profile_func_enter(ptr @tiny.inline, ptr [[SITE1]])
; CHECK-NEXT: [[SITE2:%.+]] = call ptr @llvm.returnaddress(i32 0)
; CHECK-NEXT: call void @__cyg_profile_func_exit(ptr @tiny.inline, ptr [[SITE2]])
; CHECK-NEXT: ret void
; CHECK-NEXT: }
; LATE-LABEL: define internal void @tiny()
; LATE-NEXT: [[SITE1:%.+]] = call ptr @llvm.returnaddress(i32 0)
; LATE-NEXT: call void @__cyg_profile_func_enter(ptr @tiny, ptr [[SITE1]])
; LATE-NEXT: [[SITE2:%.+]] = call ptr @llvm.returnaddress(i32 0)
; LATE-NEXT: call void @__cyg_profile_func_exit(ptr @tiny, ptr [[SITE2]])
; LATE-NEXT: ret void
; LATE-NEXT: }
define internal void @tiny() alwaysinline {
  ret void
}

; CHECK-LABEL: define internal void @tiny.inline()
; CHECK-NEXT: ret void
; CHECK-NEXT: }

declare void @step()
