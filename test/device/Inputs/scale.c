// A kernel that calls a function, which calls the OpenMP runtime.
int omp_get_team_num(void);

#pragma omp begin declare target
static float weight(int Index) { return 0.5F * Index + omp_get_team_num(); }
#pragma omp end declare target

void scale(float *Values, int Count) {
#pragma omp target teams distribute parallel for map(Values[ : Count])
  for (int I = 0; I < Count; ++I)
    Values[I] *= weight(I);
}

int main(void) {
  float Values[64] = {0};
  scale(Values, 64);
}
