#include "engine/kernels/relaxed/product.h"

namespace pipit::kernels::relaxed {
namespace {

/// A block of weights times a block of activations, before the activations' own scale.
template <int Scales>
PIPIT_INLINE inline Floats multiply_block(const Bytes& weights, const float* scales, const Bytes& values,
                                          const v128_t* starts) {
  const v128_t first = add_products(starts[0], values[0], weights[0]);
  if constexpr (Scales == 1) {
    return to_floats(add_products(first, values[1], weights[1])) * scales[0];
  } else {
    const v128_t second = add_products(starts[1], values[1], weights[1]);
    return multiply_add(to_floats(second), splat(scales[1]), to_floats(first) * scales[0]);
  }
}

/// Adds one `Stored` of each row, times the same columns of each token, to `totals`.
template <class Format, int Rows, int Tokens>
PIPIT_INLINE inline void add_stored(const Reader<Format>& reader, const typename Format::Stored* const* stored,
                                    const InputBlock* inputs, Floats (&totals)[Rows][Tokens]) {
  constexpr int kScales = kScalesInBlock<Format>;
  float scales[Rows][Format::kBlocks];
  float offsets[Rows][Format::kBlocks];
  PIPIT_UNROLL
  for (int row = 0; row < Rows; ++row) Format::read_scales(*stored[row], scales[row], offsets[row]);
  PIPIT_UNROLL
  for (int block = 0; block < Format::kColumns / kBlockColumns; ++block) {
    Bytes weights[Rows];
    PIPIT_UNROLL
    for (int token = 0; token < Tokens; ++token) {
      const InputBlock& input = inputs[block * Tokens + token];
      const Bytes values{wasm_v128_load(input.values), wasm_v128_load(input.values + 16)};
      const v128_t starts[2]{wasm_v128_load32_zero(input.starts), wasm_v128_load32_zero(input.starts + 1)};
      const Floats scale = splat(input.scale);
      const Floats sum = wasm_v128_load32_zero(&input.total);
      PIPIT_UNROLL
      for (int row = 0; row < Rows; ++row) {
        if (token == 0) weights[row] = reader.read(*stored[row], block);
        const Floats products = multiply_block<kScales>(weights[row], scales[row] + block * kScales, values, starts);
        Floats& total = totals[row][token];
        total = multiply_add(products, scale, total);
        if constexpr (Format::kOffset) total = multiply_add(splat(offsets[row][block]), sum, total);
        pin(total);
      }
    }
  }
}

/// Multiplies `Rows` rows, `gap` apart, by a group of `Tokens` tokens.
template <class Format, int Rows, int Tokens>
[[gnu::noinline]] void multiply_group(const ByteProduct& product, int first_row, int gap, const Group& group) {
  const Reader<Format> reader;
  const typename Format::Stored* stored[Rows];
  PIPIT_UNROLL
  for (int row = 0; row < Rows; ++row) stored[row] = product.row<typename Format::Stored>(first_row + row * gap);
  Floats totals[Rows][Tokens]{};
  const InputBlock* end = group.inputs + product.blocks() * Tokens;
  PIPIT_NO_UNROLL
  for (const InputBlock* inputs = group.inputs; inputs != end; inputs += Format::kColumns / kBlockColumns * Tokens) {
    add_stored(reader, stored, inputs, totals);
    PIPIT_UNROLL
    for (const auto*& next : stored) ++next;
  }
  PIPIT_UNROLL
  for (int i = 0; i < Rows * Tokens; ++i) {
    float* output = product.output_of(group.first_token + i % Tokens);
    output[first_row + i / Tokens * gap] = sum_of(totals[i / Tokens][i % Tokens]);
  }
}

template <class Format, int Rows, int... Tokens>
void multiply_rows(const ByteProduct& product, int first, int last) {
  constexpr std::array kByTokens{multiply_group<Format, Rows, Tokens>...};
  in_streams<Rows>(first, last, [&](int row, int gap) {
    for (int token = 0; token < product.tokens; token += kGroupTokens) {
      const Group group = product.group_from(token);
      kByTokens[group.tokens - 1](product, row, gap, group);
    }
  });
}

}  // namespace

void multiply_directly(const ByteProduct& product, int first, int last) {
  with_format(product.type, [&]<class Format>(Format) {
    // Only one token of a simple format leaves registers for four rows.
    if constexpr (Format::kBlocks == 1) {
      if (product.tokens == 1) return multiply_rows<Format, 4, 1>(product, first, last);
    }
    multiply_rows<Format, 2, 1, 2, 3, 4>(product, first, last);
  });
}

}  // namespace pipit::kernels::relaxed
