#pragma once

// Readers for ggml's quantised formats, in the layout that they have in a GGUF file. Each has:
//   Stored     ggml's struct for one run of columns
//   kColumns   the columns in it
//   kRange     a power of two that no value exceeds: -kRange <= value < kRange
//   kOffset    whether its blocks have an offset
//   read       calls `use` with each Block of a Stored, in order

#include <array>
#include <cstring>

#include "engine/kernels/simd.h"
#include "ggml.h"
#include "simd-mappings.h"
#define GGML_COMMON_DECL_CPP
#include "ggml-common.h"

namespace pipit::kernels {

constexpr int kBlockColumns = 32;

/// 32 weights of one row, as 16-bit integers: weight = value * scale + offset.
struct Block {
  v128_t values[4];
  Floats scale;
  Floats offset;
};

inline Floats splat_half(Half half) { return wasm_v128_load32_splat(&ggml_table_f32_f16[half]); }
inline v128_t low_bits(v128_t values, int count) { return wasm_v128_and(values, wasm_i16x8_splat((1 << count) - 1)); }

/// The low halves of 16 bytes, then their high halves.
inline Block nibbles(const uint8_t* bytes, Half scale) {
  const v128_t first = wasm_u16x8_load8x8(bytes);
  const v128_t second = wasm_u16x8_load8x8(bytes + 8);
  return {{low_bits(first, 4), low_bits(second, 4), wasm_u16x8_shr(first, 4), wasm_u16x8_shr(second, 4)},
          splat_half(scale)};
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
inline Block with_fifth_bits(Block block, const uint8_t* bits) {
  PIPIT_UNROLL
  for (int i = 0; i < 4; ++i) block.values[i] |= wasm_v128_load(&kFifthBits[bits[i]]);
  return block;
}

template <class StoredType, int Columns, int Range, bool Offset = false>
struct Format {
  using Stored = StoredType;
  static constexpr int kColumns = Columns;
  static constexpr int kRange = Range;
  static constexpr bool kOffset = Offset;
};

struct Q80 : Format<block_q8_0, 32, 128> {
  [[gnu::always_inline]] static void read(const Stored& stored, auto use) {
    Block block{.scale = splat_half(stored.d)};
    PIPIT_UNROLL
    for (int i = 0; i < 4; ++i) block.values[i] = wasm_i16x8_load8x8(stored.qs + 8 * i);
    use(block);
  }
};

struct Q40 : Format<block_q4_0, 32, 8> {
  [[gnu::always_inline]] static void read(const Stored& stored, auto use) {
    Block block = nibbles(stored.qs, stored.d);
    PIPIT_UNROLL
    for (v128_t& values : block.values) values = wasm_i16x8_sub(values, wasm_i16x8_splat(8));
    use(block);
  }
};

struct Q41 : Format<block_q4_1, 32, 16, true> {
  [[gnu::always_inline]] static void read(const Stored& stored, auto use) {
    Block block = nibbles(stored.qs, stored.data.data.d);
    block.offset = splat_half(stored.data.data.m);
    use(block);
  }
};

struct Q50 : Format<block_q5_0, 32, 16> {
  [[gnu::always_inline]] static void read(const Stored& stored, auto use) {
    use(with_fifth_bits(nibbles(stored.qs, stored.d), stored.qh));
  }
};

struct Q51 : Format<block_q5_1, 32, 16, true> {
  [[gnu::always_inline]] static void read(const Stored& stored, auto use) {
    Block block = with_fifth_bits(nibbles(stored.qs, stored.data.data.d), stored.qh);
    block.offset = splat_half(stored.data.data.m) + 16.0F * block.scale;
    use(block);
  }
};

/// Q4_K and Q5_K: eight blocks, with 6-bit scales and minimums. Two blocks share 32 bytes, a half of each byte apiece.
template <class Stored, int Bits>
struct WithMinimums : Format<Stored, 256, 1 << Bits, true> {
  [[gnu::always_inline]] static void read(const Stored& stored, auto use) {
    float scales[8];
    float offsets[8];
    read_scales(stored, scales, offsets);
    PIPIT_NO_UNROLL
    for (int pair = 0; pair < 4; ++pair) {
      PIPIT_UNROLL
      for (int half = 0; half < 2; ++half) {
        const int index = 2 * pair + half;
        Block block{.scale = splat(scales[index]), .offset = splat(offsets[index])};
        PIPIT_UNROLL
        for (int i = 0; i < 4; ++i) {
          const v128_t bytes = wasm_u16x8_load8x8(stored.qs + 32 * pair + 8 * i);
          block.values[i] = half == 0 ? low_bits(bytes, 4) : wasm_u16x8_shr(bytes, 4);
          if constexpr (Bits == 5) {
            const v128_t fifth = wasm_u16x8_shr(wasm_i16x8_shl(wasm_u16x8_load8x8(stored.qh + 8 * i), 4), index);
            block.values[i] |= fifth & wasm_i16x8_splat(16);
          }
        }
        use(block);
      }
    }
  }

 private:
  static void read_scales(const Stored& stored, float* scales, float* offsets) {
    const v128_t first_scales = bytes_at(stored.scales);
    const v128_t first_minimums = bytes_at(stored.scales + 4);
    const v128_t rest = bytes_at(stored.scales + 8);
    const Floats scale = splat_half(stored.data.data.d);
    const Floats offset = -splat_half(stored.data.data.dmin);
    store(scales, scale * to_floats(first_scales & 63));
    store(scales + 4, scale * to_floats((rest & 15) | (first_scales >> 6 << 4)));
    store(offsets, offset * to_floats(first_minimums & 63));
    store(offsets + 4, offset * to_floats((rest >> 4) | (first_minimums >> 6 << 4)));
  }

  static v128_t bytes_at(const uint8_t* bytes) {
    return wasm_u32x4_extend_low_u16x8(wasm_u16x8_extend_low_u8x16(wasm_v128_load32_zero(bytes)));
  }
};

using Q4K = WithMinimums<block_q4_K, 4>;
using Q5K = WithMinimums<block_q5_K, 5>;

/// Six-bit values with an 8-bit scale for every 16, which is multiplied in here.
struct Q6K : Format<block_q6_K, 256, 8192> {
  [[gnu::always_inline]] static void read(const Stored& stored, auto use) {
    int16_t scales[16];
    wasm_v128_store(scales, wasm_i16x8_load8x8(stored.scales));
    wasm_v128_store(scales + 8, wasm_i16x8_load8x8(stored.scales + 8));
    const Floats scale = splat_half(stored.d);
    PIPIT_NO_UNROLL
    for (int index = 0; index < 8; ++index) {
      const uint8_t* low = stored.ql + 64 * (index / 4) + 32 * (index % 2);
      const uint8_t* high = stored.qh + 32 * (index / 4);
      Block block{.scale = scale};
      PIPIT_UNROLL
      for (int i = 0; i < 2; ++i) {
        const v128_t four = wasm_u16x8_shr(wasm_v128_load(low + 16 * i), (index & 2) * 2) & wasm_i8x16_splat(15);
        const v128_t two = wasm_u16x8_shr(wasm_v128_load(high + 16 * i), (index % 4) * 2) & wasm_i8x16_splat(3);
        const v128_t bytes = wasm_i8x16_sub(four | wasm_i16x8_shl(two, 4), wasm_i8x16_splat(32));
        const v128_t factor = wasm_v128_load16_splat(&scales[2 * index + i]);
        block.values[2 * i] = wasm_i16x8_mul(wasm_i16x8_extend_low_i8x16(bytes), factor);
        block.values[2 * i + 1] = wasm_i16x8_mul(wasm_i16x8_extend_high_i8x16(bytes), factor);
      }
      use(block);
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
