//===- regions.c - Prints the ns of a region or of a suspension -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include <cygnet/cygnet.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static double nowNs(void) {
  struct timespec Now;
  clock_gettime(CLOCK_MONOTONIC, &Now);
  return (double)Now.tv_sec * 1e9 + (double)Now.tv_nsec;
}

int main(int Count, char **Words) {
  if (Count != 3)
    return 2;
  long Rounds = strtol(Words[2], NULL, 10);
  int IsRegion = strcmp(Words[1], "region") == 0;
  cygnet_request *Request = cygnet_request_begin("request");
  double Start = nowNs();
  for (long Round = 0; !IsRegion && Round < Rounds; ++Round) {
    cygnet_request_suspend(Request);
    __asm__ volatile("");
    cygnet_request_resume(Request);
  }
  cygnet_request_end(Request);
  for (long Round = 0; IsRegion && Round < Rounds; ++Round) {
    cygnet_region_begin("region");
    __asm__ volatile("");
    cygnet_region_end();
  }
  printf("%f\n", (nowNs() - Start) / (double)Rounds);
  return 0;
}
