#pragma once

// The values of each quantised format as bytes: value = byte - zero. `read` gives one run of 32 columns of a `Stored`.
// formats.h reads the scales.

#include "engine/kernels/formats.h"
#include "engine/kernels/relaxed/dot.h"

namespace pipit::kernels::relaxed {

using Bytes = std::array<v128_t, 2>;

template <class Format>
struct Reader;

template <int Zero>
struct WithZero {
  static constexpr int zero() { return Zero; }
};

inline v128_t low_halves(v128_t bytes) { return bytes & lanes<0x0F0F0F0F>; }
inline v128_t high_halves(v128_t bytes) { return low_halves(opaque(wasm_u16x8_shr(bytes, 4))); }

template <>
struct Reader<Q80> {
  v128_t bias = wasm_u8x16_splat(zero());

  static int zero() { return weight_bias().value_or(0); }
  PIPIT_INLINE Bytes read(const block_q8_0& stored, int /*block*/) const {
    return {wasm_v128_load(stored.qs) ^ bias, wasm_v128_load(stored.qs + 16) ^ bias};
  }
};

template <int Zero>
struct FourBits : WithZero<Zero> {
  PIPIT_INLINE static Bytes read(const auto& stored, int /*block*/) {
    const v128_t packed = wasm_v128_load(stored.qs);
    return {low_halves(packed), high_halves(packed)};
  }
};

/// For each byte, eight more: 16 where its bit is set.
inline constexpr auto kSixteens = [] {
  std::array<uint64_t, 256> table{};
  for (int byte = 0; byte < 256; ++byte) {
    for (int bit = 0; bit < 8; ++bit) table[byte] |= static_cast<uint64_t>(byte >> bit & 1) << (8 * bit + 4);
  }
  return table;
}();

struct FiveBits : WithZero<16> {
  PIPIT_INLINE static Bytes read(const auto& stored, int /*block*/) {
    const auto fifths = [&](int first) {
      const v128_t low = wasm_v128_load64_zero(&kSixteens[stored.qh[first]]);
      return wasm_v128_load64_lane(&kSixteens[stored.qh[first + 1]], low, 1);
    };
    const v128_t packed = wasm_v128_load(stored.qs);
    return {low_halves(packed) | fifths(0), high_halves(packed) | fifths(2)};
  }
};

template <>
struct Reader<Q40> : FourBits<8> {};
template <>
struct Reader<Q41> : FourBits<0> {};
template <>
struct Reader<Q50> : FiveBits {};
template <>
struct Reader<Q51> : FiveBits {};

/// Moves each byte's bits from `from` upwards to its upper half, and keeps those in `Mask`.
template <uint32_t Mask>
PIPIT_INLINE inline v128_t upper_bits(const uint8_t* bytes, int from) {
  const v128_t bits = wasm_v128_load(bytes);
  return opaque(from > 4 ? wasm_u16x8_shr(bits, from - 4) : wasm_i16x8_shl(bits, 4 - from)) & lanes<Mask>;
}

template <class Stored, int Bits>
struct Reader<WithMinimums<Stored, Bits>> : WithZero<0> {
  PIPIT_INLINE static Bytes read(const Stored& stored, int block) {
    Bytes bytes;
    PIPIT_UNROLL
    for (int i = 0; i < 2; ++i) {
      const v128_t packed = wasm_v128_load(stored.qs + block / 2 * 32 + 16 * i);
      bytes[i] = block % 2 == 0 ? low_halves(packed) : high_halves(packed);
      if constexpr (Bits == 5) bytes[i] |= upper_bits<0x10101010>(stored.qh + 16 * i, block);
    }
    return bytes;
  }
};

template <>
struct Reader<Q6K> : WithZero<32> {
  PIPIT_INLINE static Bytes read(const block_q6_K& stored, int block) {
    Bytes bytes;
    PIPIT_UNROLL
    for (int i = 0; i < 2; ++i) {
      const v128_t packed = wasm_v128_load(stored.ql + block / 4 * 64 + block % 2 * 32 + 16 * i);
      bytes[i] = (block % 4 < 2 ? low_halves(packed) : high_halves(packed)) |
                 upper_bits<0x30303030>(stored.qh + block / 4 * 32 + 16 * i, block % 4 * 2);
    }
    return bytes;
  }
};

/// The scales in each 32 columns: two for Q6_K, and otherwise one.
template <class Format>
constexpr int kScalesInBlock = Format::kBlocks * kBlockColumns / Format::kColumns;

}  // namespace pipit::kernels::relaxed
