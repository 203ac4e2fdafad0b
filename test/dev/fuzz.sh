# Part of ./dev: builds each test/fuzz/*Fuzzer.cpp with the sanitizers, and runs it.
# shellcheck shell=bash

fuzzer_flags=(-std=c++17 -DNDEBUG -Illvm-passes -Iruntime/include -Iruntime/command
  -isystem /usr/lib/llvm-19/include)

# seed_corpus FUZZER FOLDER: copies the fuzzer's sample inputs into its corpus, which is kept
# between runs. A copy is named for its whole path, as samples in two folders may share a name.
seed_corpus() {
  local seed patterns=("test/fuzz/$1/*")
  # In Git's patterns, * also matches across folders.
  [[ $1 != ProfileFuzzer ]] || patterns+=('test/command/Inputs/*.profile')
  mkdir -p "$2"
  files "${patterns[@]}" | while IFS= read -rd '' seed; do
    cp "$seed" "$2/${seed//\//-}"
  done
}

run_fuzzers() {
  local folder=${build_root:?}/fuzz source fuzzer libraries options
  local checks=(-O1 -gline-tables-only '-fsanitize=address,undefined' -fno-sanitize-recover=all)
  install_packages git libclang-rt-19-dev
  configure 19 "$folder" -DCMAKE_C_COMPILER=clang-19 -DCMAKE_CXX_COMPILER=clang++-19 \
    -DCMAKE_BUILD_TYPE=None -DCMAKE_CXX_FLAGS="${checks[*]} -fsanitize=fuzzer-no-link" \
    -DCYGNET_BUILD_TESTS=OFF
  cmake --build "$folder" --parallel "${jobs:?}" --target CygnetCommand CygnetOptions
  libraries=("$folder/runtime/command/libCygnetCommand.a" "$folder/runtime/libCygnetLeftovers.a"
    "$folder/llvm-passes/libCygnetOptions.a"
    "$folder/llvm-passes/selection/libCygnetSelection.a" -L/usr/lib/llvm-19/lib -lLLVM)

  for source in test/fuzz/*Fuzzer.cpp; do
    fuzzer=$folder/$(basename "$source" .cpp)
    echo "Fuzzing with $source for $1 seconds"
    clang++-19 "${fuzzer_flags[@]}" "${checks[@]}" -fsanitize=fuzzer "$source" "${libraries[@]}" \
      -o "$fuzzer"
    seed_corpus "${fuzzer##*/}" "$fuzzer-corpus"
    options=("-max_total_time=$1" -timeout=10 "-artifact_prefix=$fuzzer-" -verbosity=0
      -print_funcs=0 -print_final_stats=1)
    # The allocators in LLVM's headers poison memory, and libLLVM, which is built without ASan,
    # reuses it without unpoisoning it. That would give false reports.
    ASAN_OPTIONS=allow_user_poisoning=0 "$fuzzer" "${options[@]}" "$fuzzer-corpus" 2>&1 |
      sed -u '/^###### Recommended dictionary/,/^###### End/d'
  done
}
