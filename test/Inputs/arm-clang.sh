#!/usr/bin/env bash
# Stands in for clang and clang++, and builds for AArch64. Each program that it links is replaced by
# a script that runs it under qemu, so that the tests need not know of the emulator.
set -euo pipefail
"${LLVM_TOOLS:?}/${0##*/}" --target=aarch64-linux-gnu --dyld-prefix=/usr/aarch64-linux-gnu "$@"

output=a.out previous=''
for argument; do
  [[ $argument != -c && $argument != -S && $argument != -shared ]] || exit 0
  [[ $previous != -o ]] || output=$argument
  previous=$argument
done
mv "$output" "$output.aarch64"
# With any other -L, qemu takes a lock for each path, and a child that is forked meanwhile hangs.
cat >"$output" <<'END'
#!/bin/sh
exec qemu-aarch64 -L / -E "LD_LIBRARY_PATH=$LD_LIBRARY_PATH:/usr/aarch64-linux-gnu/lib" \
  -0 "$0" "$0.aarch64" "$@"
END
chmod +x "$output"
