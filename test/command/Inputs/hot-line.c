// Nearly all of the time is on line 7.
static volatile long Sink;

__attribute__((noinline)) static void spin(void) {
  Sink = 1;
  for (long I = 0; I < 20000000; ++I)
    Sink = 1000003 / (1000003 / (1000003 / (Sink | 1) | 1) | 1);
}

int main(void) { spin(); }
