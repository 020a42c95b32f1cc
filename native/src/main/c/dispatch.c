// The library's entry points. Each takes the instruction set as its first argument: 1 is AES-NI and 2 is VAES.
#include <cpuid.h>

#include "loops.h"

#define EXPORT __attribute__((visibility("default")))

// The best instruction set of this processor, or 0 if it has none.
EXPORT i32 bestLevel(void) {
  unsigned a, b, c, d;
  __builtin_cpu_init();
  if (!__builtin_cpu_supports("aes") || !__builtin_cpu_supports("pclmul") || !__builtin_cpu_supports("sse4.1")) return 0;
  int vaes = __get_cpuid_count(7, 0, &a, &b, &c, &d) && (c & bit_VAES);
  return vaes && __builtin_cpu_supports("avx2") ? 2 : 1;
}

#define UNWRAP(...) __VA_ARGS__
#define ENTRY(name, parameters, arguments) \
  EXPORT void name(i32 level, UNWRAP parameters) { (level == 2 ? &tacit_vaes : &tacit_aesni)->name arguments; }
TACIT_LOOPS(ENTRY)
