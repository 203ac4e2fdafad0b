#!/bin/sh
# Runs the bundled programs on a device. It fails on a wrong count or result, and only prints the times.
set -eu
cd "$(dirname "$0")"
export LD_LIBRARY_PATH="$PWD/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
export OMP_TARGET_OFFLOAD=mandatory CYGNET_PROFILE_FILE=run.cygprof
fail() {
  echo "FAILED: $1"
  exit 1
}

./app
./cygnet report --device run.cygprof | tr -s ' ' | tee report.txt
while read -r line; do
  grep -qE ":0 $line( |\(|$)" report.txt || fail "no '$line'"
done < counts.txt
echo "all counts are exact"

# Each prints a checksum, its own hooks' entries and exits, and its kernel's time.
for build in plain stubs hooks counters; do
  "./work-$build" > "$build.txt"
done
read -r checksum _ _ plain < plain.txt
for build in stubs hooks counters; do
  read -r sum _ < "$build.txt"
  [ "$sum" = "$checksum" ] || fail "the result with $build differs"
done
calls=$(./cygnet report --device run.cygprof | awk '$1 ~ /:0$/ && $3 == "scramble" { print $2 }')
read -r _ entries exits _ < hooks.txt
[ "$entries $exits" = "$calls $calls" ] || fail "the hooks saw $entries and $exits of '$calls' calls"
echo "stubs change nothing, and the hooks saw all $calls calls"

awk -v plain="$plain" 'BEGIN { print "kernel time: " plain " us" }
  FILENAME == "stubs.txt" { printf "  with stubs: %.2f times that (target 1.00)\n", $4 / plain }
  FILENAME == "counters.txt" { printf "  with counters: %.2f times that (target 1.05)\n", $4 / plain }
' stubs.txt counters.txt
