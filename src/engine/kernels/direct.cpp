#include "engine/kernels/product.h"

namespace pipit::kernels {
namespace {

/// Some V8s run all of a loop's loads before its arithmetic, and so run out of registers. A store keeps the order.
PIPIT_INLINE inline void settle(Floats value) { [[maybe_unused]] volatile Floats kept = value; }

/// Adds one `Stored` of weights, times the same columns of each token, to `sums`.
template <class Format, int Tokens>
PIPIT_INLINE inline void add_stored(const typename Format::Stored& stored, const int16_t* inputs,
                                    const float* block_sums, Floats* sums) {
  float scales[Format::kBlocks];
  float offsets[Format::kBlocks];
  Format::read_scales(stored, scales, offsets);
  Format::read_values(stored, [&](int block, const typename Format::Values& values) PIPIT_INLINE {
    PIPIT_UNROLL
    for (int token = 0; token < Tokens; ++token) {
      const int16_t* input = for_token(inputs, token) + block * Format::kVectors * 8;
      v128_t sum{};
      PIPIT_UNROLL
      for (int i = 0; i < Format::kVectors; ++i) sum += wasm_i32x4_dot_i16x8(values[i], wasm_v128_load(input + 8 * i));
      sums[token] += to_floats(sum) * scales[block];
      settle(sums[token]);
    }
  });
  if constexpr (Format::kOffset) {
    PIPIT_UNROLL
    for (int token = 0; token < Tokens; ++token) {
      const float* totals = for_token(block_sums, token);
      if constexpr (Format::kBlocks == 1) {
        sums[token] += offsets[0] * Floats(wasm_v128_load32_zero(totals));
      } else {
        sums[token] += load(offsets) * load(totals) + load(offsets + 4) * load(totals + 4);
      }
    }
  }
}

/// Multiplies `Rows` rows, `gap` apart, by `Tokens` tokens.
template <class Format, int Rows, int Tokens>
[[gnu::noinline]] void multiply_group(const Product& product, int first_row, int gap, int first_token) {
  const typename Format::Stored* stored[Rows];
  PIPIT_UNROLL
  for (int row = 0; row < Rows; ++row) stored[row] = product.row<typename Format::Stored>(first_row + row * gap);
  Floats totals[Rows][Tokens]{};
  const Segment* segments = product.segments + first_token;
  for (int left = product.columns; left > 0; left -= kSegmentColumns, segments += product.tokens) {
    Floats sums[Rows][Tokens]{};
    const float* block_sums = segments->block_sums;
    const int16_t* inputs = segments->values;
    const int16_t* end = inputs + std::min(left, kSegmentColumns);
    PIPIT_NO_UNROLL
    for (; inputs != end; inputs += Format::kColumns, block_sums += Format::kBlocks) {
      PIPIT_UNROLL
      for (int row = 0; row < Rows; ++row) {
        add_stored<Format, Tokens>(*stored[row]++, inputs, block_sums, sums[row]);
      }
    }
    PIPIT_UNROLL
    for (int i = 0; i < Rows * Tokens; ++i) {
      totals[i / Tokens][i % Tokens] += sums[i / Tokens][i % Tokens] * segments[i % Tokens].scale;
    }
  }
  PIPIT_UNROLL
  for (int i = 0; i < Rows * Tokens; ++i) {
    product.output_of(first_token + i % Tokens)[first_row + i / Tokens * gap] = sum_of(totals[i / Tokens][i % Tokens]);
  }
}

template <class Format, int Rows, int Tokens>
void multiply_streams(const Product& product, int first, int last) {
  in_streams<Rows>(first, last, [&](int row, int gap) {
    int token = 0;
    for (; token + Tokens <= product.tokens; token += Tokens) {
      multiply_group<Format, Rows, Tokens>(product, row, gap, token);
    }
    // Only five tokens do not divide evenly.
    if constexpr (Tokens == 3) {
      if (token < product.tokens) multiply_group<Format, Rows, 2>(product, row, gap, token);
    }
  });
}

template <class Format>
void multiply_rows(const Product& product, int first, int last) {
  // The K-quants wait on arithmetic, not on memory, and leave no registers for a second row.
  constexpr bool kSimple = Format::kBlocks == 1;
  if (product.tokens == 1) {
    multiply_streams<Format, kSimple ? 4 : 1, 1>(product, first, last);
  } else if (product.tokens == 2 || product.tokens == 4) {
    multiply_streams<Format, kSimple ? 2 : 1, 2>(product, first, last);
  } else {
    multiply_streams<Format, kSimple ? 2 : 1, 3>(product, first, last);
  }
}

/// Halves are not worth turning into integers for a single use.
void multiply_halves(const Product& product, int first, int last) {
  for (int row = first; row < last; ++row) {
    for (int token = 0; token < product.tokens; ++token) {
      const Half* weights = product.row<Half>(row);
      const float* inputs = product.input_of(token);
      Floats sums[4]{};
      PIPIT_NO_UNROLL
      for (const float* end = inputs + product.columns; inputs != end; inputs += 16, weights += 16) {
        PIPIT_UNROLL
        for (int i = 0; i < 4; ++i) sums[i] += widen(weights + 4 * i) * load(inputs + 4 * i);
      }
      product.output_of(token)[row] = sum_of(sums[0] + sums[1] + sums[2] + sums[3]);
    }
  }
}

}  // namespace

void multiply_directly(const Product& product, int first, int last) {
  if (product.type == GGML_TYPE_F16) multiply_halves(product, first, last);
  with_format(product.type, [&]<class Format>(Format) { multiply_rows<Format>(product, first, last); });
}

}  // namespace pipit::kernels
