// Calls into a library that is written in C++.
#include <stdio.h>

int sumOfSquares(int Count);

int main(void) { printf("sum %d\n", sumOfSquares(3)); }
