#!/bin/sh
# Runs each bundle in this folder, and fails if any does.
failed=
for check in "$(dirname "$0")"/*/check.sh; do
  echo "== $check"
  "$check" || failed="$failed $check"
done
[ -z "$failed" ] || { echo "FAILED:$failed"; exit 1; }
echo "all bundles passed"
