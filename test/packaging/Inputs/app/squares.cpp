// Unoptimised, this makes one call of each function for each number.
namespace maths {
int multiply(int Left, int Right) { return Left * Right; }
int square(int Number) { return multiply(Number, Number); }
} // namespace maths

extern "C" int sumOfSquares(int Count) {
  int Sum = 0;
  for (int Number = 1; Number <= Count; ++Number)
    Sum += maths::square(Number);
  return Sum;
}
