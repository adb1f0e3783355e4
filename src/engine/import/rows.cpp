#include <wasm_simd128.h>

#include <algorithm>
#include <cstring>

#include "engine/import/conversion.h"

namespace pipit::importing {
namespace {

/// GGUF's Q8_0: value i is `scale * values[i]`.
struct Q8Block {
  ggml_fp16_t scale;
  int8_t values[32];
};

/// Halves go away from zero, as in `roundf`. Adding a full 0.5 would also carry the number just below a half.
v128_t round_to_integers(v128_t numbers) {
  const v128_t nudge = wasm_v128_bitselect(numbers, wasm_f32x4_splat(0.49999997F), wasm_f32x4_splat(-0.0F));
  return wasm_i32x4_trunc_sat_f32x4(wasm_f32x4_add(numbers, nudge));
}

/// The same bytes as ggml's quantiser, whose scalar `roundf` is otherwise most of an import's time.
Q8Block quantize_block(const float* numbers) {
  v128_t peaks = wasm_f32x4_splat(0);
  for (int i = 0; i < 32; i += 4) peaks = wasm_f32x4_pmax(peaks, wasm_f32x4_abs(wasm_v128_load(numbers + i)));
  peaks = wasm_f32x4_pmax(peaks, wasm_i32x4_shuffle(peaks, peaks, 2, 3, 0, 1));
  const float scale = std::max(wasm_f32x4_extract_lane(peaks, 0), wasm_f32x4_extract_lane(peaks, 1)) / 127;
  const v128_t inverse = wasm_f32x4_splat(scale == 0 ? 0 : 1 / scale);
  const auto four = [&](int i) { return round_to_integers(wasm_f32x4_mul(wasm_v128_load(numbers + i), inverse)); };
  const auto eight = [&](int i) { return wasm_i16x8_narrow_i32x4(four(i), four(i + 4)); };

  Q8Block block{ggml_fp32_to_fp16(scale)};
  for (int i = 0; i < 32; i += 16) wasm_v128_store(block.values + i, wasm_i8x16_narrow_i16x8(eight(i), eight(i + 8)));
  return block;
}

void quantize(ggml_type type, const std::vector<float>& values, char* output) {
  if (type != GGML_TYPE_Q8_0) {
    ggml_quantize_chunk(type, values.data(), output, 0, 1, std::ssize(values), nullptr);
    return;
  }
  for (size_t i = 0; i < values.size(); i += 32, output += sizeof(Q8Block)) {
    const Q8Block block = quantize_block(&values[i]);
    std::memcpy(output, &block, sizeof block);
  }
}

/// Within a head, rows a0 a1 .. b0 b1 .. become a0 b0 a1 b1 ..
size_t interleaved(size_t row, size_t head) {
  const size_t within = row % head;
  const size_t half = head / 2;
  return row - within + (within < half ? 2 * within : 2 * (within - half) + 1);
}

}  // namespace

void widen(ggml_type type, const char* stored, std::vector<float>& values) {
  if (type == GGML_TYPE_F32) {
    std::memcpy(values.data(), stored, values.size() * sizeof(float));
  } else {
    ggml_get_type_traits(type)->to_float(stored, values.data(), std::ssize(values));
  }
}

void convert_rows(const RowFormat& format, std::string_view rows, std::string& output) {
  const size_t stored_bytes = ggml_row_size(format.from, format.columns);
  const size_t converted_bytes = ggml_row_size(format.to, format.columns);
  const size_t count = rows.size() / stored_bytes;
  output.resize(count * converted_bytes);
  std::vector<float> values(format.columns);
  for (size_t row = 0; row < count; ++row) {
    widen(format.from, &rows[row * stored_bytes], values);
    const size_t target = format.rotary_head == 0 ? row : interleaved(row, format.rotary_head);
    quantize(format.to, values, &output[target * converted_bytes]);
  }
}

}  // namespace pipit::importing
