#!/usr/bin/env bash
# witnessed.sh LAUNCHER FLAGS: compares the profile of mpi-calls.c with a PMPI wrapper's log, when
# Cygnet has compiled the calls, and when they are in a library that it has not compiled.
set -euo pipefail
inputs=$(dirname "$0")
read -ra launch <<<"$1"
read -ra mpi <<<"$2"

clang -O2 -shared -fPIC "$inputs/pmpi-witness.c" "${mpi[@]}" -o witness.so
clang -O2 -shared -fPIC -Dmain=solve "$inputs/mpi-calls.c" "${mpi[@]}" -o solver.so
echo 'int solve(int, char **); int main(int N, char **Words) { solve(N, Words); }' >main.c
for code in "$inputs/mpi-calls.c" "main.c ./solver.so"; do
  rm -f ./*.cygprof witness.?
  read -ra sources <<<"$code"
  cygnet cc clang -O2 "${sources[@]}" -Wl,--no-as-needed ./witness.so "${mpi[@]}" -o app
  "${launch[@]}" -n 3 ./app
  python3 "$inputs/compare_with_witness.py" 3
done

clang -O2 -shared -fPIC "$inputs/moved.c" "${mpi[@]}" -o moved.so
echo 'void run(void); int main(void) { run(); }' >main.c
cygnet cc clang -O2 main.c ./moved.so "${mpi[@]}" -o app
rm ./*.cygprof
"${launch[@]}" -n 2 ./app
python3 "$inputs/check_moved.py"
