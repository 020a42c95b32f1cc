#!/bin/sh
# Builds the C kernel into $1/classes: for this machine with $CC, and for Linux on ARMv8 if a cross compiler and its C library are installed.
# Without a compiler or on another platform the jar has the Java kernel alone; with CI=true that, and any warning, is an
# error. CFLAGS adds options to $CC.
set -eu
source=$(dirname "$0")
target=$1
cc=${CC:-cc}
flags="-std=c11 -O3 -fPIC -fvisibility=hidden -Wall -Wextra"
[ "${CI:-}" != true ] || flags="$flags -Werror"

# build COMPILER PLATFORM VARIANT:OPTIONS...
build() {
  compiler=$1 objects=$target/c/$2 library=$target/classes/$2/libtacit.so
  shift 2
  [ ! -f "$library" ] || [ -n "$(find "$source" -newer "$library")" ] || return 0
  mkdir -p "$objects" "$(dirname "$library")"
  jobs=
  for variant; do
    $compiler $flags ${variant#*:} -c "$source/${variant%%:*}.c" -o "$objects/${variant%%:*}.o" &
    jobs="$jobs $!"
  done
  for job in $jobs; do wait "$job"; done
  $compiler $flags -shared "$source/dispatch.c" "$objects"/*.o -o "$library"
}

armv8() { build "$1" linux-aarch64 "armv8:-march=armv8-a+crypto"; }

case $(command -v "$cc" >/dev/null && uname -sm) in
  "Linux x86_64")
    build "$cc ${CFLAGS:-}" linux-x86-64 "aesni:-maes -mpclmul -msse4.1" "vaes:-maes -mpclmul -mavx2 -mvaes" \
      "avx512:-maes -mpclmul -mavx512bw -mavx512dq -mavx512vl -mavx512vbmi -mgfni -mvaes"
    cross=${CROSS_CC:-aarch64-linux-gnu-gcc}
    if echo '#include <string.h>' | "$cross" -E - >/dev/null 2>&1; then armv8 "$cross"; fi
    ;;
  "Linux aarch64") armv8 "$cc ${CFLAGS:-}" ;;
  *)
    echo "The C kernel needs Linux on x86-64 or ARMv8 and a C compiler; this build will run the slower Java kernel." >&2
    [ "${CI:-}" != true ]
    ;;
esac
