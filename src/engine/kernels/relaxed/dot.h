#pragma once

// Relaxed SIMD multiplies 16 pairs of bytes in one instruction. What it does with a weight of 128 or more is left to
// the processor, so that is found out by trying.

#include <optional>

#include "engine/kernels/simd.h"

namespace pipit::kernels::relaxed {

#ifdef __wasm_relaxed_simd__

/// Adds to each lane of `sums` the products of its four bytes.
inline v128_t add_products(v128_t sums, v128_t inputs, v128_t weights) {
  return wasm_i32x4_relaxed_dot_i8x16_i7x16_add(inputs, weights, sums);
}
inline Floats multiply_add(Floats a, Floats b, Floats c) { return wasm_f32x4_relaxed_madd(a, b, c); }

#else

// What ARM does, in standard instructions, so that these kernels can be tested on any machine.
inline v128_t add_products(v128_t sums, v128_t inputs, v128_t weights) {
  const v128_t low = wasm_i32x4_extadd_pairwise_i16x8(wasm_i16x8_extmul_low_i8x16(inputs, weights));
  const v128_t high = wasm_i32x4_extadd_pairwise_i16x8(wasm_i16x8_extmul_high_i8x16(inputs, weights));
  return sums + wasm_i32x4_shuffle(low, high, 0, 2, 4, 6) + wasm_i32x4_shuffle(low, high, 1, 3, 5, 7);
}
inline Floats multiply_add(Floats a, Floats b, Floats c) { return a * b + c; }

#endif

/// Finishes computing `vector` here. LLVM otherwise nests a chain of sums into one expression, whose loads all come
/// first, and V8 spills them.
PIPIT_INLINE inline void pin(auto& vector) { asm volatile("" : "+r"(vector)::"memory"); }

/// What must be added to a signed weight for `add_products` to be exact: 128 on x86 with VNNI, and 0 on ARM.
/// Nothing on older x86, whose sums saturate, and where the instruction is no faster than 16-bit arithmetic.
inline std::optional<int> weight_bias() {
  static const int kSum = add_products(v128_t{}, opaque(lanes<0x7F7F7F7F>), opaque(lanes<0xFFFFFFFF>))[0];
  if (kSum == 4 * 127 * 255) return 128;
  return kSum == 4 * 127 * -1 ? std::optional(0) : std::nullopt;
}

}  // namespace pipit::kernels::relaxed
