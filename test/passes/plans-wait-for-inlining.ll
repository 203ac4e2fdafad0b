; cygnet-plan leaves a late probe in metadata, and cygnet-insert-late inserts it,
; in another process too. A plan that cannot be read is an error.

; RUN: %{opt} -passes='cygnet-plan<after-inlining;min-size=2>' -S %s -o %t.planned
; RUN: FileCheck %s --check-prefix=PLANNED --implicit-check-not=__cyg_ < %t.planned
; RUN: %{opt} -passes='cgscc(inline),cygnet-insert-late' -S %t.planned \
; RUN:   | FileCheck %s --check-prefix=INSERTED --implicit-check-not=nobuiltin --implicit-check-not=__cygnet_plan

; RUN: sed 's/!"hooks"/!"other"/' %t.planned | not %{opt} -passes=cygnet-insert-late -S 2>&1 \
; RUN:   | FileCheck %s --check-prefix=UNREADABLE
; RUN: sed 's/!"hooks", /!"path", /' %t.planned | not %{opt} -passes=cygnet-insert-late -S 2>&1 \
; RUN:   | FileCheck %s --check-prefix=UNREADABLE
; RUN: sed 's/!"hooks", //' %t.planned | not %{opt} -passes=cygnet-insert-late -S 2>&1 \
; RUN:   | FileCheck %s --check-prefix=UNREADABLE
; UNREADABLE: error: cygnet: cannot read the plan of 'solve'

; PLANNED: define void @solve() {{.*}} !__cygnet_plan_layout{{[0-9]+}} [[PLAN:![0-9]+]]
; INSERTED-LABEL: define void @solve()
; INSERTED-NEXT: @llvm.returnaddress
; INSERTED-NEXT: call void @__cyg_profile_func_enter(ptr @solve,
; INSERTED-NEXT: call void @step()
; INSERTED-NEXT: @llvm.returnaddress
; INSERTED-NEXT: call void @__cyg_profile_func_exit(ptr @solve,
; INSERTED-NEXT: ret void
define void @solve() nounwind {
  call void @inlined()
  ret void
}

define internal void @inlined() nounwind {
  call void @step()
  ret void
}

; INSERTED-LABEL: define void @small()
; INSERTED-NEXT: ret void
define void @small() {
  ret void
}

declare void @step()

; PLANNED: [[PLAN]] = !{!"hooks", i32 2, i1 true, !""}
