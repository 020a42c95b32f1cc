// The library's entry points. Each takes the instruction set as its first argument, counted from 1 in the order of LEVELS.
#include "loops.h"

#define EXPORT __attribute__((visibility("default")))

// bestLevel gives the best instruction set of this processor, or 0 if it has none.
#ifdef __aarch64__
#include <sys/auxv.h>

static const struct loops *const LEVELS[] = {&tacit_armv8};

EXPORT i32 bestLevel(void) { return (getauxval(AT_HWCAP) & HWCAP_AES) && (getauxval(AT_HWCAP) & HWCAP_PMULL); }
#else
#include <cpuid.h>

static const struct loops *const LEVELS[] = {&tacit_aesni, &tacit_vaes, &tacit_avx512};

#define HAS __builtin_cpu_supports

EXPORT i32 bestLevel(void) {
  unsigned a, b, c, d;
  __builtin_cpu_init();
  if (!HAS("aes") || !HAS("pclmul") || !HAS("sse4.1")) return 0;
  if (!HAS("avx2") || !__get_cpuid_count(7, 0, &a, &b, &c, &d) || !(c & bit_VAES)) return 1;
  return HAS("avx512bw") && HAS("avx512dq") && HAS("avx512vl") && HAS("avx512vbmi") && HAS("gfni") ? 3 : 2;
}
#endif

#define UNWRAP(...) __VA_ARGS__
#define ENTRY(name, parameters, arguments) \
  EXPORT void name(i32 level, UNWRAP parameters) { LEVELS[level - 1]->name arguments; }
TACIT_LOOPS(ENTRY)
