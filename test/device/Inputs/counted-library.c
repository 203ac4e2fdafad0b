#pragma omp begin declare target
static inline int square(int Value) { return Value * Value; }
#pragma omp end declare target

long fromLibrary(int Count) {
  long Sum = 0;
#pragma omp target teams distribute parallel for reduction(+ : Sum)
  for (int I = 0; I < Count; ++I)
    Sum += square(I % 2);
  return Sum;
}
