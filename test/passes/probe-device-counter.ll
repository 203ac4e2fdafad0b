; Each device function adds to its own counter in the file's table, to which the
; anchor points. A GPU adds once for each warp, and the CPU target atomically.

; RUN: %{opt} -mtriple=nvptx64-nvidia-cuda -passes='cygnet<device=count>' -S %s | FileCheck %s --check-prefix=GPU
; RUN: %{opt} -mtriple=x86_64-pc-linux-gnu -passes='cygnet<device=count>' -S %s | FileCheck %s --check-prefix=CPU

; GPU: @__cygnet_counts_1 = global ptr addrspacecast (ptr addrspace(1) @__cygnet_table to ptr)
; CPU: @__cygnet_counts_1 = global ptr @__cygnet_table
@__cygnet_counts_1 = global ptr null

; These only have the names of kernels' environments.
@gauss_kernel_environment = global double 1.0
@other_kernel_environment = external global { { i8, i8, i8 } }
@__omp_offloading_1_2_f_l3_kernel_environment = global { i32 } zeroinitializer

; GPU-LABEL: define void @solve()
; GPU-NEXT: call void asm sideeffect "", ""()
; GPU-NEXT: call void @__cygnet_count_call(ptr getelementptr inbounds {{(nuw )?}}(i8, ptr addrspacecast (ptr addrspace(1) @__cygnet_table to ptr), i64 16))
; GPU-NEXT: call void @step()
; GPU-NEXT: ret void
; GPU-NEXT: }
; CPU-LABEL: define void @solve()
; CPU-NEXT: atomicrmw add ptr getelementptr inbounds {{(nuw )?}}(i8, ptr @__cygnet_table, i64 16), i64 1 monotonic
; CPU-NEXT: call void @step()
; CPU-NEXT: ret void
; CPU-NEXT: }
define void @solve() {
  call void @step()
  ret void
}

; GPU-LABEL: define void @step()
; GPU-NEXT: call void asm sideeffect "", ""()
; GPU-NEXT: call void @__cygnet_count_call(ptr getelementptr inbounds {{(nuw )?}}(i8, ptr addrspacecast (ptr addrspace(1) @__cygnet_table to ptr), i64 24))
; GPU-NEXT: ret void
; GPU-NEXT: }
; CPU-LABEL: define void @step()
; CPU-NEXT: atomicrmw add ptr getelementptr inbounds {{(nuw )?}}(i8, ptr @__cygnet_table, i64 24), i64 1 monotonic
; CPU-NEXT: ret void
; CPU-NEXT: }
define void @step() {
  ret void
}

; GPU: define internal void @__cygnet_count_call(ptr

!llvm.module.flags = !{!0}
!0 = !{i32 7, !"openmp-device", i32 51}
