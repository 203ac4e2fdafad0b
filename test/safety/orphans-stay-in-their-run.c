// A program that a shell starts in the background has no profiled ancestor any
// more. It still belongs to the run, and does not replace its parent's profile.

// clang-format off
// RUN: %{scratch} && cygnet cc clang -O2 %s -o app && mkfifo go && exec 7<>go
// DEFINE: %{orphan} = '(read line < go; ./app true; echo done) &'
// DEFINE: %{finish} = { echo >&7; cat; } | grep -x done
// RUN: rm -f *.cygprof && { ./app %{orphan}; echo; } | { read line; %{finish}; } && %{paths} | grep -x 'main 2'
// RUN: export CYGNET_PROFILE_FILE=run.cygprof
// RUN: rm *.cygprof && { ./app %{orphan}; echo; } | { read line; %{finish}; } && %{paths} | grep -x 'main 2'

// CYGNET_RUN begins one run, for a process and all that it starts.
// RUN: unset CYGNET_PROFILE_FILE && rm *.cygprof && mkdir inner
// RUN: ./app 'cd inner && CYGNET_RUN=new ../app "../app true"'
// RUN: %{paths} . | grep -x 'main 1' && cd inner && %{paths} | grep -x 'main 2'
// clang-format on

#include <stdlib.h>

int main(int Count, char **Words) { return system(Words[1]); }
