// Turns rows of weights, in any format, into the tiles of a panel.
#include "engine/kernels/product.h"

namespace pipit::kernels {
namespace {

using TileRows = std::array<const char*, kTileRows>;

/// A 16-bit number twice over, so that one plain load fills a vector with it.
using Twice = int32_t;

void store_twice(Twice* to, v128_t numbers) { wasm_v128_store(to, (numbers & lanes<0xFFFF>) | numbers << 16); }

/// Multiplies each block's own scale into its values, so that a row of the tile has one scale.
template <class Format>
class Unpacker {
 public:
  Unpacker(const TileRows& rows, int columns) : rows_(rows), count_(columns / Format::kColumns) {}

  void fill(Tile& tile) {
    read_scales();
    const Floats scales = row_scales();
    store(tile.scales, scales);
    float inverses[kTileRows];
    store(inverses, 1 / scales);
    find_factors(inverses);
    write_values(tile.values[0][0]);
  }

 private:
  /// With room to round up to whole vectors.
  static constexpr int kBlocks = kSegmentColumns / Format::kColumns * Format::kBlocks + 4;
  /// Smaller values leave room for a factor so large that its fraction does not matter.
  static constexpr bool kFine = Format::kRange > 16;
  static constexpr float kFactorUnit = kFine ? 256 : 1;

  /// Where each kind of a row's factors starts. A value becomes value * whole + value * fraction / 256 + addend.
  enum { kWholes = 0, kFractions = kBlocks, kAddends = 2 * kBlocks };

  const Format::Stored& stored(int row, int index) const {
    return reinterpret_cast<const Format::Stored*>(rows_[row])[index];
  }

  int blocks() const { return count_ * Format::kBlocks; }

  void read_scales() {
    PIPIT_NO_UNROLL
    for (int index = 0; index < count_; ++index) {
      const int block = index * Format::kBlocks;
      PIPIT_UNROLL
      for (int row = 0; row < kTileRows; ++row) {
        Format::read_scales(stored(row, index), scales_[row] + block, offsets_[row] + block);
      }
    }
    for (int row = 0; row < kTileRows; ++row) {
      store(scales_[row] + blocks(), Floats{});
      store(offsets_[row] + blocks(), Floats{});
    }
  }

  /// The scales at which no lane is longer than kWeightLength, whatever the values are.
  Floats row_scales() const {
    TileSums squares{};
    PIPIT_NO_UNROLL
    for (int block = 0; block < blocks(); block += 4) {
      PIPIT_UNROLL
      for (int row = 0; row < kTileRows; ++row) {
        Floats largest = load(scales_[row] + block) * floats<float{Format::kRange}>;
        if constexpr (Format::kOffset) largest = magnitude(largest) + magnitude(load(offsets_[row] + block));
        squares[row] += largest * largest;
      }
    }
    // A lane sums two weights of each vector.
    return Floats(wasm_f32x4_sqrt(row_sums(squares) * (2.0F * Format::kVectors) + kTiny)) * (1 / kWeightLength);
  }

  void find_factors(const float* inverses) {
    PIPIT_NO_UNROLL
    for (int block = 0; block < blocks(); block += 4) {
      PIPIT_UNROLL
      for (int row = 0; row < kTileRows; ++row) {
        const Floats exact = load(scales_[row] + block) * (inverses[row] * kFactorUnit);
        const v128_t factors = to_integers(exact);
        store_twice(factors_[row] + kWholes + block, kFine ? factors >> 8 : factors);
        if constexpr (kFine) store_twice(factors_[row] + kFractions + block, factors & lanes<255>);
        if constexpr (Format::kOffset) {
          // The addend makes up for what rounding the factor does to a value in the middle of the range.
          const Floats lost = (exact - to_floats(factors)) * (Format::kMiddle / kFactorUnit);
          store_twice(factors_[row] + kAddends + block,
                      to_integers(load(offsets_[row] + block) * inverses[row] + lost));
        }
      }
    }
  }

  [[gnu::noinline]] void write_values(int16_t* tile) const {
    PIPIT_NO_UNROLL
    for (int row = 0; row < kTileRows; ++row) {
      const Twice* factors = factors_[row];
      int16_t* to = tile + row * 8;
      PIPIT_NO_UNROLL
      for (const auto *from = &stored(row, 0), *end = from + count_; from != end; ++from) {
        Format::read_values(*from, [&](int block, const Format::Values& values) PIPIT_INLINE {
          write_block(values, factors + block, to + block * Format::kVectors * kTileStride);
        });
        factors += Format::kBlocks;
        to += Format::kColumns * kTileRows;
      }
    }
  }

  PIPIT_INLINE static void write_block(const Format::Values& values, const Twice* factors, int16_t* to) {
    const v128_t whole = wasm_v128_load32_splat(factors + kWholes);
    const v128_t fraction = kFine ? wasm_v128_load32_splat(factors + kFractions) : v128_t{};
    const v128_t addend = Format::kOffset ? wasm_v128_load32_splat(factors + kAddends) : v128_t{};
    PIPIT_UNROLL
    for (int i = 0; i < Format::kVectors; ++i) {
      const v128_t rest = wasm_i16x8_add(wasm_i16x8_shr(wasm_i16x8_mul(values[i], fraction), 8), addend);
      wasm_v128_store(to + i * kTileStride, wasm_i16x8_add(wasm_i16x8_mul(values[i], whole), rest));
    }
  }

  TileRows rows_;
  /// The `Stored` in each row.
  int count_;
  float scales_[kTileRows][kBlocks];
  float offsets_[kTileRows][kBlocks];
  Twice factors_[kTileRows][3 * kBlocks];
};

template <class Format>
[[gnu::noinline]] void unpack_format(const TileRows& rows, int columns, Tile& tile) {
  Unpacker<Format>(rows, columns).fill(tile);
}

void unpack_through_floats(ggml_type type, const TileRows& rows, int columns, Tile& tile) {
  float weights[kSegmentColumns];
  for (int row = 0; row < kTileRows; ++row) {
    if (type == GGML_TYPE_F16) {
      const auto* halves = reinterpret_cast<const Half*>(rows[row]);
      for (int i = 0; i < columns; i += 4) store(weights + i, widen(halves + i));
    } else {
      ggml_get_type_traits(type)->to_float(rows[row], weights, columns);
    }
    tile.scales[row] = quantise(weights, columns, tile.values[0][row], kTileStride);
  }
}

}  // namespace

void unpack(const Product& product, Stripe stripe, int segment, Panel& panel) {
  const size_t skipped = ggml_row_size(product.type, segment * kSegmentColumns);
  const int columns = product.columns_in(segment);
  for (int index = 0; index < stripe.tiles; ++index) {
    Tile& tile = panel.tiles[index];
    TileRows rows;
    for (int row = 0; row < kTileRows; ++row)
      rows[row] = product.row<char>(stripe.first + index + row * stripe.gap) + skipped;
    if (!with_format(product.type, [&]<class Format>(Format) { unpack_format<Format>(rows, columns, tile); })) {
      unpack_through_floats(product.type, rows, columns, tile);
    }
  }
}

}  // namespace pipit::kernels
