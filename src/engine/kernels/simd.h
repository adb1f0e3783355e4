#pragma once

#include <wasm_simd128.h>

#include <cstdint>

/// A loop that holds vectors in an array must be unrolled for them to become registers.
#define PIPIT_UNROLL _Pragma("clang loop unroll(full)")
/// V8 spills when it is given a long loop body, so the hot loops are exactly as long as they are written.
#define PIPIT_NO_UNROLL _Pragma("clang loop unroll(disable)")

namespace pipit::kernels {

using Floats = float __attribute__((vector_size(16)));
using Half = uint16_t;

inline Floats splat(float value) { return wasm_f32x4_splat(value); }
inline Floats load(const float* from) { return wasm_v128_load(from); }
inline void store(float* to, Floats values) { wasm_v128_store(to, values); }
inline Floats to_floats(v128_t integers) { return wasm_f32x4_convert_i32x4(integers); }
inline Floats larger(Floats a, Floats b) { return wasm_f32x4_pmax(a, b); }
inline Floats smaller(Floats a, Floats b) { return wasm_f32x4_pmin(a, b); }

inline float sum_of(Floats values) { return (values[0] + values[2]) + (values[1] + values[3]); }

inline float largest_of(Floats values) {
  values = larger(values, wasm_i32x4_shuffle(values, values, 2, 3, 0, 1));
  return larger(values, wasm_i32x4_shuffle(values, values, 1, 0, 3, 2))[0];
}

/// Lane i of the result is the sum of the lanes of argument i.
inline Floats sums_of(Floats a, Floats b, Floats c, Floats d) {
  const Floats ab = Floats(wasm_i32x4_shuffle(a, b, 0, 4, 1, 5)) + Floats(wasm_i32x4_shuffle(a, b, 2, 6, 3, 7));
  const Floats cd = Floats(wasm_i32x4_shuffle(c, d, 0, 4, 1, 5)) + Floats(wasm_i32x4_shuffle(c, d, 2, 6, 3, 7));
  return Floats(wasm_i64x2_shuffle(ab, cd, 0, 2)) + Floats(wasm_i64x2_shuffle(ab, cd, 1, 3));
}

/// Adding this to a float under 2^22 leaves the nearest integer in the low bits of the sum.
constexpr float kRounder = 0x1.8p23F;

/// Rounds to the nearest integers. The conversion instruction is several times slower on x86, where it saturates.
inline v128_t to_integers(Floats values) { return wasm_i32x4_sub(values + kRounder, splat(kRounder)); }

/// Four halves as floats. Infinity and NaN become finite numbers of 65,536 or more.
inline Floats widen(const Half* from) {
  const v128_t shifted = wasm_i32x4_shl(wasm_i32x4_load16x4(from), 13);
  return Floats(wasm_v128_and(shifted, wasm_u32x4_splat(0x8FFFE000))) * 0x1p112F;
}

/// `count` is a multiple of 8.
inline void widen(const Half* from, float* to, int count) {
  for (const Half* end = from + count; from != end; from += 8, to += 8) {
    store(to, widen(from));
    store(to + 4, widen(from + 4));
  }
}

/// e^x, within 4 parts in a million. It is 0 below -60, so that no product of it is a slow subnormal number.
inline Floats exponential(Floats x) {
  const v128_t vanishes = wasm_f32x4_lt(x, splat(-60));
  const Floats power = smaller(x, splat(87)) * 1.44269504F;
  const Floats rounded = power + kRounder;
  const Floats r = power - (rounded - kRounder);
  const Floats fraction =
      1.0F + r * (0.69314718F + r * (0.24022212F + r * (0.05550327F + r * (0.00967077F + r * 0.00134004F))));
  const Floats whole = wasm_i32x4_add(wasm_i32x4_shl(rounded, 23), splat(1));
  return wasm_v128_andnot(fraction * whole, vanishes);
}

inline Floats sigmoid(Floats x) { return 1.0F / (1.0F + exponential(-x)); }

}  // namespace pipit::kernels
