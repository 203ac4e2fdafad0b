// Counting work must not turn a loop of tail calls into recursion, with probes
// or without.
//
// RUN: %{scratch} && export CYGNET_PROFILE_FILE=run.cygprof
// RUN: cygnet cc --work clang -O2 %s -o app && ./app
// RUN: %{figures} run.cygprof 'count("isOdd") == 5000000' 'total_work > 40000000'
// RUN: echo 'function:is*=skip' > some.list
// RUN: cygnet cc --work --list=some.list clang -O2 %s -o app && ./app
// RUN: %{figures} run.cygprof 'work("main") > 40000000'

volatile int Sink;
__attribute__((noinline)) int isOdd(long Number);
__attribute__((noinline)) int isEven(long Number) {
  return Number ? isOdd(Number - 1) : Sink + 1;
}
int isOdd(long Number) { return Number ? isEven(Number - 1) : Sink; }

int main(void) { return !isEven(10000000 + Sink); }
