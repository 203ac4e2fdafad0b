#!/bin/sh
# Runs the bundled program on a device, and checks each count of counts.txt.
set -eu
cd "$(dirname "$0")"
export LD_LIBRARY_PATH="$PWD/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
OMP_TARGET_OFFLOAD=mandatory CYGNET_PROFILE_FILE=run.cygprof ./app
./cygnet report --device run.cygprof | tr -s ' ' | tee report.txt
while read -r line; do
  grep -qE ":0 $line( |\(|$)" report.txt || { echo "FAILED: no '$line'"; exit 1; }
done < counts.txt
echo "all counts are exact"
