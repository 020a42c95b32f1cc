#!/bin/sh
# Builds the C kernel into $1/classes. Without a compiler or on another platform the jar has the Java kernel alone;
# with CI=true that, and any warning, is an error.
set -eu
source=$(dirname "$0")
cc=${CC:-cc}
flags="-std=c11 -O3 -fPIC -fvisibility=hidden -Wall -Wextra"
[ "${CI:-}" != true ] || flags="$flags -Werror"

if [ "$(uname -sm)" != "Linux x86_64" ] || ! command -v "$cc" >/dev/null; then
  echo "The C kernel needs Linux on x86-64 and a C compiler; this build will run the slower Java kernel." >&2
  [ "${CI:-}" != true ]
  exit
fi

objects=$1/c
library=$1/classes/linux-x86-64/libtacit.so
if [ -f "$library" ] && [ -z "$(find "$source" -newer "$library")" ]; then
  exit
fi
mkdir -p "$objects" "$(dirname "$library")"
$cc $flags -maes -mpclmul -msse4.1 -c "$source/aesni.c" -o "$objects/aesni.o"
$cc $flags -maes -mpclmul -mavx2 -mvaes -c "$source/vaes.c" -o "$objects/vaes.o"
$cc $flags -shared "$source/dispatch.c" "$objects/aesni.o" "$objects/vaes.o" -o "$library"
