#!/bin/sh
# check-everyone.sh FIGURES...: runs ./app, which is everyone.cpp, and checks its profiles.
set -e
export CYGNET_PROFILE_FILE=run.cygprof
for heap in off on; do
  room=$(echo 'a line' | LD_PRELOAD=$PRELOAD CYGNET_HEAP=$heap ./app)
  "$@" --library run.cygprof \
    'beneath("strings", "allocations") == 200 and beneath("strings", "bytes") == 103200' \
    'beneath("copies", "allocations") == 100 and beneath("copies", "bytes") == 1600' \
    'beneath("operators", "allocations") == 300 and beneath("operators", "bytes") == 20000' \
    'beneath("libraries", "allocations") == 200 and beneath("libraries", "bytes") == 35000' \
    "beneath('lines', 'bytes') > $room" "(live_bytes is None) == ('$heap' == 'off')"
done
"$@" --library run.cygprof \
  'beneath("strings", "live_bytes") == 103200 and beneath("copies", "live_bytes") == 1600' \
  'beneath("operators", "live_bytes") == 3600 and beneath("libraries", "live_bytes") == 30000' \
  "beneath('lines', 'live_bytes') == $room and beneath('main', 'live_bytes') == 138400 + $room"
