#!/bin/sh
# Runs a command with Intel's CPU runtime and PoCL 7.1 as its OpenCL drivers, and installs them
# first if they are missing:
#
#   scripts/peers.sh ./clove bench kernels
#
# Without a command it only installs. CLOVE_PEERS names their folder.
set -eu

peers=${CLOVE_PEERS:-${XDG_CACHE_HOME:-$HOME/.cache}/clove/peers}
mkdir -p "$peers/vendors"
peers=$(readlink -f "$peers")

# Puts the packages $2... in a prefix of their own, named $1, and registers its driver.
provide() {
  name=$1
  shift
  [ ! -e "$peers/vendors/$name.icd" ] || return 0
  if ! command -v micromamba >/dev/null; then
    echo "peers.sh: micromamba is needed to install $*, and is not on the PATH" >&2
    exit 2
  fi
  micromamba create --yes --prefix "$peers/$name" --override-channels --channel conda-forge "$@" >&2
  cp "$peers/$name"/etc/OpenCL/vendors/*.icd "$peers/vendors/$name.icd"
}

provide intel intel-opencl-rt ocl-icd
provide pocl pocl-cpu=7.1

[ $# -gt 0 ] || exit 0
# Intel's runtime needs its prefix's loader, and PoCL its prefix's linker.
export OCL_ICD_VENDORS="$peers/vendors"
export CLOVE_OPENCL_LIBRARY="$peers/intel/lib/libOpenCL.so.1"
export PATH="$peers/pocl/bin:$PATH"
exec "$@"
