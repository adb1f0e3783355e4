#include "engine/kernels/relaxed/product.h"

namespace pipit::kernels::relaxed {
namespace {

constexpr int kStripRows = 4;
constexpr int kPairRows = 2 * kStripRows;

/// Lane `j` of vector `i` becomes lane `i` of vector `j`.
PIPIT_INLINE inline void transpose(v128_t a, v128_t b, v128_t c, v128_t d, v128_t* to) {
  const v128_t ab_low = opaque(wasm_i32x4_shuffle(a, b, 0, 4, 1, 5));
  const v128_t cd_low = opaque(wasm_i32x4_shuffle(c, d, 0, 4, 1, 5));
  const v128_t ab_high = opaque(wasm_i32x4_shuffle(a, b, 2, 6, 3, 7));
  const v128_t cd_high = opaque(wasm_i32x4_shuffle(c, d, 2, 6, 3, 7));
  to[0] = wasm_i64x2_shuffle(ab_low, cd_low, 0, 2);
  to[1] = wasm_i64x2_shuffle(ab_low, cd_low, 1, 3);
  to[2] = wasm_i64x2_shuffle(ab_high, cd_high, 0, 2);
  to[3] = wasm_i64x2_shuffle(ab_high, cd_high, 1, 3);
}

/// Lays out four rows, `gap` apart, as one strip of each pair.
template <class Format>
[[gnu::noinline]] void lay_out(const ByteProduct& product, int first_row, int gap, StripPair* pairs, int side) {
  constexpr int kBlocks = Format::kColumns / kBlockColumns;
  constexpr int kScales = kScalesInBlock<Format>;
  const Reader<Format> reader;
  const typename Format::Stored* stored[kStripRows];
  PIPIT_UNROLL
  for (int row = 0; row < kStripRows; ++row) stored[row] = product.row<typename Format::Stored>(first_row + row * gap);
  PIPIT_NO_UNROLL
  for (const StripPair* end = pairs + product.blocks(); pairs != end; pairs += kBlocks) {
    float scales[kStripRows][Format::kBlocks];
    float offsets[kStripRows][Format::kBlocks];
    PIPIT_UNROLL
    for (int row = 0; row < kStripRows; ++row) Format::read_scales(*stored[row], scales[row], offsets[row]);
    PIPIT_UNROLL
    for (int block = 0; block < kBlocks; ++block) {
      Strip& strip = pairs[block][side];
      const auto read = [&](int row) PIPIT_INLINE { return reader.read(*stored[row], block); };
      const Bytes a = read(0);
      const Bytes b = read(1);
      const Bytes c = read(2);
      const Bytes d = read(3);
      PIPIT_UNROLL
      for (int i = 0; i < 2; ++i) transpose(a[i], b[i], c[i], d[i], strip.bytes + 4 * i);
      PIPIT_UNROLL
      for (int row = 0; row < kStripRows; ++row) {
        for (int part = 0; part < kScales; ++part) strip.scales[part][row] = scales[row][block * kScales + part];
        if constexpr (Format::kOffset) strip.offsets[row] = offsets[row][block];
      }
    }
    PIPIT_UNROLL
    for (const auto*& next : stored) ++next;
  }
}

/// Asks memory for a pair's rows all at once. WebAssembly has no instruction to prefetch.
void fetch(const ByteProduct& product, int first_row, int gap) {
  const volatile char* from = product.row<char>(first_row);
  const size_t stride = gap * product.row_bytes;
  PIPIT_NO_UNROLL
  for (const volatile char* end = from + product.row_bytes; from < end; from += kCacheLine) {
    PIPIT_UNROLL
    for (int row = 0; row < kPairRows; ++row) [[maybe_unused]]
      const char read = from[row * stride];
  }
}

using Totals = std::array<std::array<Floats, 2>, kGroupTokens>;

/// The loop in which a long prompt spends nearly all its time. Its eight sums fill V8's registers, so `totals` is left
/// in memory.
template <int Tokens, int Scales, bool Offset>
[[gnu::noinline]] void multiply_pair(const StripPair* pairs, const InputBlock* inputs, int blocks, Totals& totals) {
  constexpr int kSteps = kBlockColumns / 4 / Scales;
  PIPIT_NO_UNROLL
  for (const StripPair* end = pairs + blocks; pairs != end; ++pairs, inputs += Tokens) {
    const StripPair& strips = *pairs;
    PIPIT_UNROLL
    for (int part = 0; part < Scales; ++part) {
      v128_t sums[Tokens][2];
      PIPIT_UNROLL
      for (int token = 0; token < Tokens; ++token) {
        sums[token][0] = sums[token][1] = wasm_v128_load32_splat(&inputs[token].starts[part]);
      }
      PIPIT_UNROLL
      for (int step = part * kSteps; step < (part + 1) * kSteps; ++step) {
        const v128_t weights[2] = {strips[0].bytes[step], strips[1].bytes[step]};
        PIPIT_UNROLL
        for (int token = 0; token < Tokens; ++token) {
          const v128_t input = wasm_v128_load32_splat(inputs[token].values + 4 * step);
          PIPIT_UNROLL
          for (int side = 0; side < 2; ++side) {
            sums[token][side] = add_products(sums[token][side], input, weights[side]);
            pin(sums[token][side]);
          }
        }
      }
      const Floats scales[2] = {strips[0].scales[part], strips[1].scales[part]};
      PIPIT_UNROLL
      for (int token = 0; token < Tokens; ++token) {
        const Floats scale = splat(inputs[token].scale);
        PIPIT_UNROLL
        for (int side = 0; side < 2; ++side) {
          Floats total = multiply_add(to_floats(sums[token][side]), scales[side] * scale, totals[token][side]);
          if constexpr (Offset) total = multiply_add(strips[side].offsets, splat(inputs[token].total), total);
          totals[token][side] = total;
        }
      }
    }
  }
}

template <class Format>
void multiply_rows(const ByteProduct& product, int first_row, int gap, StripPair* pairs) {
  constexpr int kScales = kScalesInBlock<Format>;
  constexpr std::array kByTokens{multiply_pair<1, kScales, Format::kOffset>, multiply_pair<2, kScales, Format::kOffset>,
                                 multiply_pair<3, kScales, Format::kOffset>,
                                 multiply_pair<4, kScales, Format::kOffset>};
  fetch(product, first_row, gap);
  for (int side = 0; side < 2; ++side) lay_out<Format>(product, first_row + side * kStripRows * gap, gap, pairs, side);
  for (int first = 0; first < product.tokens; first += kGroupTokens) {
    const Group group = product.group_from(first);
    Totals totals{};
    kByTokens[group.tokens - 1](pairs, group.inputs, product.blocks(), totals);
    PIPIT_NO_UNROLL
    for (int token = 0; token < group.tokens; ++token) {
      float* output = product.output_of(first + token) + first_row;
      PIPIT_UNROLL
      for (int row = 0; row < kPairRows; ++row) output[row * gap] = totals[token][row / kStripRows][row % kStripRows];
    }
  }
}

}  // namespace

void multiply_by_strips(const ByteProduct& product, int first, int last, StripPair* strips) {
  with_format(product.type, [&]<class Format>(Format) {
    in_streams<kPairRows>(first, last, [&](int row, int gap) { multiply_rows<Format>(product, row, gap, strips); });
  });
}

}  // namespace pipit::kernels::relaxed
