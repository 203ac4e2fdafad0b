# Part of ./dev: the linters.
# shellcheck shell=bash

# files PATTERN...: prints the matching files, tracked by Git or new, separated by NULs.
files() {
  local file
  git ls-files -z --cached --others --exclude-standard -- "$@" |
    while IFS= read -rd '' file; do
      [[ ! -f $file ]] || printf '%s\0' "$file"
    done
}

lint_format() {
  files '*.c' '*.cpp' '*.h' '*.cu' '*.hip' | xargs -0 clang-format-19 --dry-run -Werror
}

# tidy_files PATTERN... -- FLAG...: runs clang-tidy on sources that CMake has no command for.
tidy_files() {
  local patterns=()
  while [[ $1 != -- ]]; do
    patterns+=("$1")
    shift
  done
  files "${patterns[@]}" | xargs -0 -P "${jobs:?}" -I{} clang-tidy-22 --quiet {} "$@"
}

# clang-tidy checks the unity sources, so that it parses LLVM's headers once for each target.
# Unlike 19, version 22 does not match its checks against those headers, and so takes a fifth of the time.
lint_tidy() {
  local status=0
  {
    run-clang-tidy-22 -quiet -j "$jobs" -p "${build_root:?}/19" -config-file .clang-tidy \
      -clang-tidy-binary clang-tidy-22 '^(?!.*cygnet-runtime-static)' || status=1
    tidy_files 'test/fuzz/*.cpp' -- "${fuzzer_flags[@]:?}" || status=1
    tidy_files test/bench/workloads/asio.cpp -- -std=c++20 || status=1
    tidy_files 'test/bench/*.c' 'test/bench/*.cpp' ':!*/asio.cpp' 'docs/*.c' 'docs/*.cpp' -- -fopenmp \
      -Iruntime/include \
      -idirafter "$(clang-19 -print-resource-dir)/include" -isystem "$(pkg-config --variable=includedir mpich)" \
      -isystem "$(python3 -c 'import sysconfig; print(sysconfig.get_path("include"))')" || status=1
    tidy_files 'runtime/embedded/Guard.c' -- -Iruntime/include -D_GNU_SOURCE || status=1
    tidy_files 'runtime/embedded/Device*.c' -- --target=amdgcn-amd-amdhsa -nogpulib -ffreestanding \
      -Iruntime/include || status=1
    return $status
  } 2>&1 | sed -uE '/^[0-9]+ warnings? .*generated|^\[ *[0-9]+\/[0-9]+\]|^Running clang-tidy|^$/d'
}

lint_includes() {
  python3 test/dev/check_includes.py
}

lint_syntax() {
  local folder=$build_root/syntax
  configure 19 "$folder" -DCMAKE_C_COMPILER=clang-19 -DCMAKE_CXX_COMPILER=clang++-19 \
    -DCYGNET_UNITY_BUILD=OFF &&
    python3 test/dev/check_syntax.py --jobs "$jobs" . "$folder"
}

lint_gcc() {
  install_oldest_glibc || {
    echo "Left out: the newest GCC, which comes from conda-forge through micromamba."
    return
  }
  configure_oldest_glibc && cmake --build "$build_root/oldest-glibc" --parallel "$jobs" -- --quiet
}

# The page's scripts share one scope, so they are checked as the page has them: one after another.
lint_scripts() {
  local eslint=${downloads:?}/eslint/node_modules/.bin/eslint
  install_from_npm eslint eslint@8 || {
    echo "Left out: ESLint, which comes from npm."
    return
  }
  sed -n 's|^@\(.*\)_js@.*|runtime/command/page/\1.js|p' runtime/command/page/page.html | xargs cat |
    "$eslint" --stdin --stdin-filename runtime/command/page/all-scripts.js
}

lint_shell() {
  files dev .ci/run '*.sh' | xargs -0 shellcheck --external-sources
}

lint_python() {
  local status=0
  files '*.py' | xargs -0 flake8 || status=1
  files 'test/dev/*.py' 'docs/*.py' 'runtime/*.py' 'test/bench/*.py' |
    xargs -0 mypy --strict --cache-dir "$build_root/mypy" --no-error-summary || status=1
  return $status
}

run_linters() {
  local linter failed=()
  (($#)) || set -- format shell python scripts includes syntax gcc tidy
  install_packages git clang-format-19 clang-tidy-22 shellcheck flake8 mypy nlohmann-json3-dev \
    libyaml-cpp-dev libasio-dev python3-dev \
    libclang-rt-19-dev libgtest-dev libmpich-dev pkgconf
  configure 19 "$build_root/19"
  for linter; do
    echo "Linting: $linter"
    "lint_$linter" || failed+=("$linter")
  done
  ((${#failed[@]} == 0)) || {
    echo "Lint failed: ${failed[*]}"
    return 1
  }
}
