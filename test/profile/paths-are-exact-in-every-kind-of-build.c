// Recursion folds, a function left out keeps its callees, and a named one
// counts although it is inlined, in every way to build and link.

// RUN: %{scratch} && export CYGNET_PROFILE_FILE=run.cygprof
// RUN: printf 'function:leftOut=skip\nfunction:named=allow\n' > app.list
// DEFINE: %{flags} =
// DEFINE: %{check} = clang %{flags} -Werror -fprofile-list=app.list %s -o app && ./app && rm app && \
// DEFINE:   %{paths} run.cygprof | sort | FileCheck %s --match-full-lines
// REDEFINE: %{flags} = %{profile} -O1
// RUN: %{check}
// REDEFINE: %{flags} = %{profile} -O3 -g -no-pie
// RUN: %{check}
// REDEFINE: %{flags} = %{profile} -O2 -mcmodel=large -fno-pie -no-pie
// RUN: %if native %{ %{check} %}
// REDEFINE: %{flags} = %{profile} -O2 -save-temps
// RUN: %{check}
// REDEFINE: %{flags} = %{profile} -O2 -flto -fuse-ld=lld
// RUN: %{check}
// REDEFINE: %{flags} = %{profile} -O2 -flto=thin -fuse-ld=lld
// RUN: %{check}
// REDEFINE: %{flags} = %{profile} -O2 -static -s
// RUN: %{check}
// REDEFINE: %{flags} = %{profile} -O2 -fsanitize=address,undefined
// RUN: %if native %{ %{check} %}
// REDEFINE: %{flags} = %{profile} -O2 -fsanitize=thread
// RUN: %if native %{ %{check} %}
// REDEFINE: %{flags} = %{profile} -O2 -fsanitize=dataflow
// RUN: %if native && !llvm-18 %{ %{check} %}
// REDEFINE: %{flags} = %{profile} -O2 -masm=intel -fno-integrated-as -fno-pic -no-pie
// RUN: %if native %{ %{check} %}
// REDEFINE: %{flags} = %{profile} -O2 -femulated-tls -save-temps
// RUN: %{check}
// REDEFINE: %{flags} = --config=%{build}/share/cygnet/profile-%{llvm}-static.cfg -I%{inputs} -O2 -static-pie
// RUN: %{check}

// CHECK: early 1
// CHECK-NEXT: late 1
// CHECK-NEXT: main 1
// CHECK-NEXT: main;even 1
// CHECK-NEXT: main;even;odd 5
// CHECK-NEXT: main;even;odd;even 5
// CHECK-NEXT: main;leaf 3
// CHECK-NEXT: main;named 4
// CHECK-NEXT: main;named;leaf 4
// CHECK-NOT: {{.}}

#include "spin.h"

OUT void leaf(void) { KEEP(); }
static void inlined(void) { leaf(); }
static void named(void) { leaf(); }
OUT void leftOut(void) { leaf(), inlined(); }
OUT int even(int Number);
OUT int odd(int Number) { return KEEP(), Number && even(Number - 1); }
OUT int even(int Number) { return KEEP(), !Number || odd(Number - 1); }
__attribute__((constructor)) void early(void) { KEEP(); }
__attribute__((destructor)) void late(void) { KEEP(); }

int main(void) {
  inlined();
  leftOut();
  for (int I = 0; I < 4; ++I)
    named();
  return !even(10);
}
