// These stand in for libm's, which are too quick in a new glibc to get samples.

static double slowly(double Result) {
  for (volatile int Step = 0; Step < 10000; ++Step)
    continue;
  return Result;
}

double fmod(double Dividend, double Divisor) { return slowly(Divisor); }
double sin(double Angle) { return slowly(Angle); }
