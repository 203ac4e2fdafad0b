#!/bin/sh
# run-stress.sh FIGURES...: runs ./app, a build of stress.c, from three seeds, and checks its counts.
export CYGNET_SAVE_EVERY=0.01 KMP_BLOCKTIME=0
for seed in 1 2 3; do
  rm -f ./*.cygprof && ./app $seed > made &&
    "$@" . "count('leaf') == $(cat made)" '"incomplete" not in caveats' \
      'sum(row["self_cpu_samples"] for row in functions) > 0' || exit 1
done
