#!/bin/sh
# bundle-all.sh BUILD ARCH FILE: packs each bundle of bundle.sh into FILE, a .tar.xz.
# Unpacked, gpu-bundles/check-all.sh runs them.
set -eu
here=$(dirname "$0")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
bundles=$scratch/gpu-bundles

"$here/bundle.sh" "$1" openmp "$2" "$bundles/openmp"
"$here/bundle.sh" "$1" cuda "$2" "$bundles/cuda"
# OpenMP's libraries include all that the CUDA programs need.
rm -r "$bundles/cuda/lib"
ln -s ../openmp/lib "$bundles/cuda/lib"
cp "$here/Inputs/check-all.sh" "$bundles"
tar -C "$scratch" -c gpu-bundles | xz -1 -T0 > "$3"
echo "Made $3, of $(($(wc -c < "$3") / 1000000)) MB. On the GPU's machine, run:"
echo "  tar -xf $(basename "$3") && gpu-bundles/check-all.sh"
