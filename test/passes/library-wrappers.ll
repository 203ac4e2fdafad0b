; A library call goes through a wrapper with a probe, which takes a variadic
; call's arguments as fixed ones. A lock's is inlined in a loop, which may have
; several entries, and in a short function or recursion, unless only an
; exception leads there. An allocator's passes the call to the runtime. No
; declaration is changed to bypass the PLT.

; RUN: %{opt} -passes='cygnet<profile>,verify' -S %s | FileCheck %s
; RUN: %{opt} -passes='cygnet<profile;library-calls=off>' -S %s | not grep __cygnet_call

target triple = "x86_64-pc-linux-gnu"

@table = global [5 x i64] zeroinitializer

declare i32 @open(ptr, i32, ...) nounwind
; CHECK: declare i32 @open(
; CHECK: Function Attrs: nounwind{{$}}
; CHECK-NEXT: declare ptr @malloc(
declare ptr @malloc(i64) nounwind
declare i32 @cudaMalloc(ptr, i64) nounwind
declare i32 @pthread_mutex_lock(ptr) nounwind
declare i32 @pthread_mutex_unlock(ptr) nounwind
declare i32 @__gxx_personality_v0(...)
declare i32 @atoi(ptr) nounwind

; CHECK-LABEL: define void @calls(
; CHECK: call i32 @[[OPEN:__cygnet_call_open\.[0-9A-F]+]](ptr %name, i32 66, i32 420)
; CHECK: call i32 @atoi(
; CHECK: store volatile ptr @table
; CHECK-NEXT: call i32 @pthread_mutex_lock(ptr @table)
define void @calls(ptr %name) nounwind {
  call i32 @cudaMalloc(ptr %name, i64 8)
  call i32 (ptr, i32, ...) @open(ptr %name, i32 66, i32 420)
  call i32 @atoi(ptr %name)
  call i32 @pthread_mutex_lock(ptr @table)
  ret void
}

; CHECK-LABEL: define void @loop(
; CHECK: call ptr @[[MALLOC:__cygnet_call_malloc\.[0-9A-F]+]](i64 %bytes)
define void @loop(i64 %bytes) nounwind {
  br label %again
again:
  %block = call ptr @malloc(i64 %bytes)
  %failed = icmp eq ptr %block, null
  br i1 %failed, label %again, label %done
done:
  ret void
}

; CHECK-LABEL: define void @recursive(
; CHECK-NOT: @__cygnet_call
; CHECK: call i32 @pthread_mutex_unlock(ptr %tree)
; CHECK: call i32 @__cygnet_call_pthread_mutex_unlock.{{.*}}(ptr %tree)
define void @recursive(ptr %tree) personality ptr @__gxx_personality_v0 {
  %empty = icmp eq ptr %tree, null
  br i1 %empty, label %done, label %descend
descend:
  %child = load ptr, ptr %tree
  invoke void @recursive(ptr %child) to label %release unwind label %cleanup
release:
  call i32 @pthread_mutex_unlock(ptr %tree)
  br label %done
done:
  ret void
cleanup:
  %thrown = landingpad { ptr, i32 } cleanup
  call i32 @pthread_mutex_unlock(ptr %tree)
  resume { ptr, i32 } %thrown
}

; CHECK-LABEL: define void @small(
; CHECK: call i32 @__cygnet_call_pthread_mutex_lock.{{.*}}(ptr @table, ptr @cygnet.site.
define void @small() nounwind optsize {
  call i32 @pthread_mutex_lock(ptr @table)
  ret void
}

; CHECK-LABEL: define void @long(
; CHECK: call i32 @atoi(
; CHECK: call i32 @__cygnet_call_pthread_mutex_unlock.{{.*}}(ptr %text)
; CHECK: {{^}}second:
; CHECK-NOT: @__cygnet_call
; CHECK: call i32 @pthread_mutex_unlock(ptr %text)
define void @long(ptr %text, i1 %skips, i1 %again) nounwind {
  call i32 @atoi(ptr %text)
  call i32 @atoi(ptr %text)
  call i32 @atoi(ptr %text)
  call i32 @atoi(ptr %text)
  call i32 @atoi(ptr %text)
  call i32 @atoi(ptr %text)
  call i32 @atoi(ptr %text)
  call i32 @atoi(ptr %text)
  call i32 @atoi(ptr %text)
  call i32 @atoi(ptr %text)
  call i32 @atoi(ptr %text)
  call i32 @atoi(ptr %text)
  call i32 @atoi(ptr %text)
  call i32 @atoi(ptr %text)
  call i32 @atoi(ptr %text)
  call i32 @atoi(ptr %text)
  call i32 @atoi(ptr %text)
  call i32 @atoi(ptr %text)
  call i32 @atoi(ptr %text)
  call i32 @atoi(ptr %text)
  call i32 @pthread_mutex_unlock(ptr %text)
  br i1 %skips, label %second, label %first
first:
  br label %second
second:
  call i32 @pthread_mutex_unlock(ptr %text)
  br i1 %again, label %first, label %done
done:
  ret void
}

; CHECK: define linkonce_odr hidden i32 @[[OPEN]](ptr %0, i32 %1, i32 %2) {{.*}} comdat prefix
; CHECK-NOT: tail call
; CHECK: {{=}} call i32 (ptr, i32, ...) @open(ptr %0, i32 %1, i32 %2)
; CHECK-NEXT: @__cygnet_thread_at_exit

; CHECK: define linkonce_odr hidden ptr @[[MALLOC]](i64 %0)
; CHECK-NEXT: tail call ptr @__cygnet_allocator_malloc_layout{{[0-9]+}}(i64 %0, i64 0, i64 0, ptr @malloc)
