#pragma once

#include <wasm_simd128.h>

#include <cstdint>

/// A loop that holds vectors in an array must be unrolled for them to become registers.
#define PIPIT_UNROLL _Pragma("clang loop unroll(full)")
/// V8 unrolls loops itself, and runs out of registers when it is given a long body.
#define PIPIT_NO_UNROLL _Pragma("clang loop unroll(disable)")

#define PIPIT_INLINE __attribute__((always_inline))

namespace pipit::kernels {

using Floats = float __attribute__((vector_size(16)));
using Half = uint16_t;

/// Vectors with this in every 32-bit lane. They are not const, so that they are loaded from memory:
/// V8 builds a constant vector with three instructions, again on each pass of a loop.
template <uint32_t Bits>
inline v128_t lanes = v128_t{} + static_cast<int32_t>(Bits);
template <float Value>
inline Floats floats = Floats{} + Value;

/// Hides where a vector came from. Otherwise LLVM moves shifts to 8-bit lanes, which x86 cannot shift.
inline v128_t opaque(v128_t vector) {
  asm("" : "+r"(vector));
  return vector;
}

inline Floats splat(float value) { return wasm_f32x4_splat(value); }
inline Floats load(const float* from) { return wasm_v128_load(from); }
inline void store(float* to, Floats values) { wasm_v128_store(to, values); }
inline Floats to_floats(v128_t integers) { return wasm_f32x4_convert_i32x4(integers); }
inline Floats magnitude(Floats values) { return wasm_f32x4_abs(values); }
inline Floats larger(Floats a, Floats b) { return wasm_f32x4_pmax(a, b); }
inline Floats smaller(Floats a, Floats b) { return wasm_f32x4_pmin(a, b); }

inline float sum_of(Floats values) { return (values[0] + values[2]) + (values[1] + values[3]); }

inline float largest_of(Floats values) {
  values = larger(values, wasm_i32x4_shuffle(values, values, 2, 3, 0, 1));
  return larger(values, wasm_i32x4_shuffle(values, values, 1, 0, 3, 2))[0];
}

/// Adding this to a float under 2^22 leaves the nearest integer in the low bits of the sum.
constexpr float kRounder = 0x1.8p23F;

/// Rounds to the nearest integers. The conversion instruction is several times slower on x86, where it saturates.
inline v128_t to_integers(Floats values) { return v128_t(values + floats<kRounder>) - v128_t(floats<kRounder>); }

/// Added to a size that will be divided by, so that a row of zeros has a finite scale.
constexpr float kTiny = 1e-30F;

/// The largest 16-bit integer that a scale aims for, which leaves room for rounding.
constexpr float kFullScale = 32000;

/// Rounds `count` floats, times `factor`, to 16-bit integers. Each group of eight goes `stride` places after the last.
inline void round_to_integers(const float* from, int count, float factor, int16_t* to, int stride = 8) {
  PIPIT_NO_UNROLL
  for (const float* end = from + count; from != end; from += 8, to += stride) {
    wasm_v128_store(to,
                    wasm_i16x8_narrow_i32x4(to_integers(load(from) * factor), to_integers(load(from + 4) * factor)));
  }
}

/// Where a half's sign, exponent and fraction lie in a float. Read as it is, that float is too small by kHalfBias.
constexpr uint32_t kHalfBits = 0x8FFFE000;
constexpr float kHalfBias = 0x1p112F;

/// Four halves as floats. Infinity and NaN become finite numbers of 65,536 or more.
inline Floats widen(const Half* from) {
  const v128_t shifted = wasm_i32x4_shl(wasm_i32x4_load16x4(from), 13);
  return Floats(shifted & lanes<kHalfBits>) * floats<kHalfBias>;
}

/// e^x, within a few parts in a million. It is 0 below -60, so that no product of it is a slow subnormal number.
inline Floats exponential(Floats x) {
  const v128_t vanishes = wasm_f32x4_lt(x, floats<-60.0F>);
  const Floats power = smaller(x, floats<87.0F>) * floats<1.44269504F>;
  const Floats rounded = power + floats<kRounder>;
  const Floats rest = power - (rounded - floats<kRounder>);
  Floats fraction = floats<0.00134004F> * rest + floats<0.00967077F>;
  fraction = fraction * rest + floats<0.05550327F>;
  fraction = fraction * rest + floats<0.24022212F>;
  fraction = fraction * rest + floats<0.69314718F>;
  fraction = fraction * rest + floats<1.0F>;
  return wasm_v128_andnot(v128_t(fraction) + (v128_t(rounded) << 23), vanishes);
}

inline Floats sigmoid(Floats x) { return floats<1.0F> / (floats<1.0F> + exponential(-x)); }

}  // namespace pipit::kernels
