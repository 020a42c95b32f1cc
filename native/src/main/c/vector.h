// The vector types, for an including file that has defined BLOCKS. Operators act on their 64-bit words.
#include <string.h>

#include "loops.h"

#define INLINE static inline __attribute__((always_inline))
#define UNROLL _Pragma("GCC unroll 16")
#define VEC_BYTES (16 * BLOCKS)

typedef u64 block __attribute__((vector_size(16)));
typedef u64 vec __attribute__((vector_size(VEC_BYTES)));

#define ACCESS(type, load, store) \
  INLINE type load(const u8 *from) { \
    type value; \
    memcpy(&value, from, sizeof value); \
    return value; \
  } \
  INLINE void store(u8 *to, type value) { memcpy(to, &value, sizeof value); }

ACCESS(vec, load, store)
ACCESS(block, load_block, store_block)
ACCESS(u64, load64, store64)
