#!/usr/bin/env bash
# cached.sh COMMAND...: the command makes app.o from app.c, app.list and the plugin in ./prefix,
# through a cache. This changes each in turn, and prints whether there are probes, and whether the
# cache had the object. The function `hits` must give the cache's number of hits.
set -euo pipefail

compile() {
  local before
  before=$(hits)
  rm -f app.o
  "${@:2}" >>compile.log
  echo "$1: $(grep -q __cygnet_thread app.o && echo probed || echo skipped)," \
    "$([[ $(hits) == "$before" ]] && echo miss || echo hit)"
}

# ccache does not trust a file that is less than a second old.
export CCACHE_SLOPPINESS=include_file_mtime,include_file_ctime
echo 'int main(void) {}' >app.c
echo 'default:allow' >app.list
compile first "$@"
compile again "$@"
echo 'default:skip' >app.list
compile 'new list' "$@"
compile again "$@"
echo 'default:allow' >app.list
compile 'old list' "$@"
for plugin in prefix/lib/cygnet-clang-*.so; do
  printf '\0' >>"$plugin"
done
compile 'new plugin' "$@"
