#pragma once

// Readers for ggml's quantised formats, in the layout that they have in a GGUF file.

#include <array>

#include "engine/kernels/simd.h"
#include "ggml.h"
#include "simd-mappings.h"
#define GGML_COMMON_DECL_CPP
#include "ggml-common.h"

namespace pipit::kernels {

constexpr int kBlockColumns = 32;

/// A format stores a row as a run of `Stored`, each with one or more blocks: weight = value * scale + offset.
/// `read_scales` writes the scale and offset of each block. `read_values` calls `use(block, values)` for each, in any
/// order, with its values as vectors of eight 16-bit integers.
template <class StoredType, int Blocks, int Range, bool Offset = false, int Vectors = kBlockColumns / 8>
struct Format {
  using Stored = StoredType;
  using Values = std::array<v128_t, Vectors>;
  static constexpr int kBlocks = Blocks;
  static constexpr int kVectors = Vectors;
  static constexpr int kColumns = Blocks * Vectors * 8;
  /// No value is further from zero than this.
  static constexpr int kRange = Range;
  static constexpr bool kOffset = Offset;
  /// Values with an offset run from 0 to kRange, unless the format says otherwise.
  static constexpr float kMiddle = Offset ? Range / 2.0F : 0;
};

inline float to_float(Half half) { return ggml_table_f32_f16[half]; }
inline v128_t low_nibbles(v128_t bytes) { return bytes & lanes<0x000F000F>; }
inline v128_t high_nibbles(v128_t bytes) { return wasm_u16x8_shr(bytes, 4); }

/// The low halves of 16 bytes, then their high halves.
inline std::array<v128_t, 4> nibbles(const uint8_t* bytes) {
  const v128_t first = opaque(wasm_u16x8_load8x8(bytes));
  const v128_t second = opaque(wasm_u16x8_load8x8(bytes + 8));
  return {low_nibbles(first), low_nibbles(second), high_nibbles(first), high_nibbles(second)};
}

/// For each byte, eight lanes: -16 where its bit is clear, and 0 where it is set.
alignas(16) inline constexpr auto kFifthBits = [] {
  std::array<std::array<int16_t, 8>, 256> table{};
  for (int byte = 0; byte < 256; ++byte) {
    for (int bit = 0; bit < 8; ++bit) table[byte][bit] = (byte >> bit & 1) ? 0 : -16;
  }
  return table;
}();

/// Five-bit values, less 16.
inline std::array<v128_t, 4> five_bits(const uint8_t* bytes, const uint8_t* bits) {
  std::array<v128_t, 4> values = nibbles(bytes);
  PIPIT_UNROLL
  for (int i = 0; i < 4; ++i) values[i] |= wasm_v128_load(&kFifthBits[bits[i]]);
  return values;
}

template <class Stored, int Range>
struct Symmetric : Format<Stored, 1, Range> {
  static void read_scales(const Stored& stored, float* scales, float* /*offsets*/) { *scales = to_float(stored.d); }
};

struct Q80 : Symmetric<block_q8_0, 128> {
  PIPIT_INLINE static void read_values(const Stored& stored, auto use) {
    Values values;
    PIPIT_UNROLL
    for (int i = 0; i < 4; ++i) values[i] = wasm_i16x8_load8x8(stored.qs + 8 * i);
    use(0, values);
  }
};

struct Q40 : Symmetric<block_q4_0, 8> {
  PIPIT_INLINE static void read_values(const Stored& stored, auto use) {
    Values values = nibbles(stored.qs);
    PIPIT_UNROLL
    for (int i = 0; i < 4; ++i) values[i] = wasm_i16x8_sub(values[i], lanes<0x00080008>);
    use(0, values);
  }
};

struct Q50 : Symmetric<block_q5_0, 16> {
  PIPIT_INLINE static void read_values(const Stored& stored, auto use) { use(0, five_bits(stored.qs, stored.qh)); }
};

struct Q41 : Format<block_q4_1, 1, 15, true> {
  static void read_scales(const Stored& stored, float* scales, float* offsets) {
    *scales = to_float(stored.data.data.d);
    *offsets = to_float(stored.data.data.m);
  }
  PIPIT_INLINE static void read_values(const Stored& stored, auto use) { use(0, nibbles(stored.qs)); }
};

struct Q51 : Format<block_q5_1, 1, 16, true> {
  static constexpr float kMiddle = 0;
  static void read_scales(const Stored& stored, float* scales, float* offsets) {
    *scales = to_float(stored.data.data.d);
    *offsets = to_float(stored.data.data.m) + 16 * *scales;
  }
  PIPIT_INLINE static void read_values(const Stored& stored, auto use) { use(0, five_bits(stored.qs, stored.qh)); }
};

/// Q4_K and Q5_K: eight blocks, with 6-bit scales and minimums. Two blocks share 32 bytes, a half of each byte apiece.
template <class Stored, int Bits>
struct WithMinimums : Format<Stored, 8, (1 << Bits) - 1, true> {
  static void read_scales(const Stored& stored, float* scales, float* offsets) {
    const v128_t first = opaque(wasm_u16x8_load8x8(stored.scales));
    const v128_t first_scales = wasm_i32x4_extend_low_i16x8(first);
    const v128_t first_minimums = wasm_i32x4_extend_high_i16x8(first);
    const v128_t rest = wasm_i32x4_extend_low_i16x8(opaque(wasm_u16x8_load8x8(stored.scales + 8)));
    const float scale = to_float(stored.data.data.d);
    const float offset = -to_float(stored.data.data.dmin);
    store(scales, scale * to_floats(first_scales & lanes<63>));
    store(scales + 4, scale * to_floats((rest & lanes<15>) | (first_scales >> 2 & lanes<48>)));
    store(offsets, offset * to_floats(first_minimums & lanes<63>));
    store(offsets + 4, offset * to_floats((rest >> 4) | (first_minimums >> 2 & lanes<48>)));
  }

  PIPIT_INLINE static void read_values(const Stored& stored, auto use) {
    PIPIT_UNROLL
    for (int pair = 0; pair < 4; ++pair) {
      PIPIT_UNROLL
      for (int half = 0; half < 2; ++half) {
        std::array<v128_t, 4> values;
        PIPIT_UNROLL
        for (int i = 0; i < 4; ++i) {
          const v128_t bytes = opaque(wasm_u16x8_load8x8(stored.qs + 32 * pair + 8 * i));
          values[i] = half == 0 ? low_nibbles(bytes) : high_nibbles(bytes);
          if constexpr (Bits == 5) {
            const v128_t bits = opaque(wasm_u16x8_load8x8(stored.qh + 8 * i));
            const int shift = 4 - 2 * pair - half;
            values[i] |= (shift < 0 ? wasm_u16x8_shr(bits, -shift) : wasm_i16x8_shl(bits, shift)) & lanes<0x00100010>;
          }
        }
        use(2 * pair + half, values);
      }
    }
  }
};

using Q4K = WithMinimums<block_q4_K, 4>;
using Q5K = WithMinimums<block_q5_K, 5>;

/// Sixteen blocks of only 16 values. A byte of `qh` holds the top two bits of values in four blocks.
struct Q6K : Format<block_q6_K, 16, 32, false, 2> {
  static void read_scales(const Stored& stored, float* scales, float* /*offsets*/) {
    const float scale = to_float(stored.d);
    PIPIT_UNROLL
    for (int i = 0; i < kBlocks; i += 8) {
      const v128_t factors = wasm_i16x8_load8x8(stored.scales + i);
      store(scales + i, scale * to_floats(wasm_i32x4_extend_low_i16x8(factors)));
      store(scales + i + 4, scale * to_floats(wasm_i32x4_extend_high_i16x8(factors)));
    }
  }

  PIPIT_INLINE static void read_values(const Stored& stored, auto use) {
    PIPIT_UNROLL
    for (int group = 0; group < 4; ++group) {
      const int first = group / 2 * 8 + group % 2;
      const uint8_t* low = stored.ql + group / 2 * 64 + group % 2 * 16;
      const v128_t high = wasm_v128_load(stored.qh + 16 * group);
      const auto join = [&](int block, v128_t four, v128_t two) PIPIT_INLINE {
        const v128_t joined = (four & lanes<0x0F0F0F0F>) | (two & lanes<0x30303030>);
        const v128_t bytes = wasm_i8x16_sub(joined, lanes<0x20202020>);
        use(first + block, Values{wasm_i16x8_extend_low_i8x16(bytes), wasm_i16x8_extend_high_i8x16(bytes)});
      };
      join(0, wasm_v128_load(low), wasm_i16x8_shl(high, 4));
      join(4, wasm_u16x8_shr(wasm_v128_load(low), 4), high);
      join(2, wasm_v128_load(low + 32), wasm_i16x8_shl(high, 2));
      join(6, wasm_u16x8_shr(wasm_v128_load(low + 32), 4), wasm_u16x8_shr(high, 2));
    }
  }
};

/// Calls `use` with the reader of this type, and says whether there is one.
bool with_format(ggml_type type, auto use) {
  switch (type) {
    case GGML_TYPE_Q8_0: use(Q80{}); break;
    case GGML_TYPE_Q4_0: use(Q40{}); break;
    case GGML_TYPE_Q4_1: use(Q41{}); break;
    case GGML_TYPE_Q5_0: use(Q50{}); break;
    case GGML_TYPE_Q5_1: use(Q51{}); break;
    case GGML_TYPE_Q4_K: use(Q4K{}); break;
    case GGML_TYPE_Q5_K: use(Q5K{}); break;
    case GGML_TYPE_Q6_K: use(Q6K{}); break;
    default: return false;
  }
  return true;
}

}  // namespace pipit::kernels
