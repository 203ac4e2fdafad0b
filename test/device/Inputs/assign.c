// The program of LLVM issue 59799, and with -DWORKAROUND that way out.
#ifdef WORKAROUND
#pragma omp begin declare target
void __cyg_profile_func_enter(void *Function, void *Site) {}
void __cyg_profile_func_exit(void *Function, void *Site) {}
#pragma omp end declare target
#endif

int main(void) {
  int Value = 0;
#pragma omp target map(from : Value)
  Value = 1;
  return Value != 1;
}
