// The operations between the products, for which ggml has only scalar code in WebAssembly.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

#include "engine/kernels/kernel.h"
#include "engine/kernels/simd.h"
#include "ggml-impl.h"

namespace pipit::kernels {
namespace {

constexpr int kPadWrapsAround = 8;

size_t no_scratch(const ggml_tensor& /*op*/, int /*threads*/) { return 0; }

bool has_rows_of(const ggml_tensor* tensor, ggml_type type) {
  return tensor && tensor->type == type && tensor->nb[0] == ggml_type_size(type) && tensor->ne[0] % 8 == 0;
}

/// Calls `work(i1, i2, i3)` for this thread's share of a tensor's rows.
void share_rows(const ggml_compute_params& thread, const ggml_tensor& tensor, auto work) {
  const int rows = static_cast<int>(ggml_nrows(&tensor));
  const int ne1 = static_cast<int>(tensor.ne[1]);
  const int ne2 = static_cast<int>(tensor.ne[2]);
  const int share = divide_up(rows, thread.nth);
  for (int row = thread.ith * share; row < std::min(rows, (thread.ith + 1) * share); ++row) {
    work(row % ne1, row / ne1 % ne2, row / ne1 / ne2);
  }
}

Floats silu(Floats x) { return x * sigmoid(x); }
/// The tanh form, as in ggml: (1 + tanh(y)) / 2 is sigmoid(2y).
Floats gelu(Floats x) { return x * sigmoid(x * (floats<1.59576912F> + floats<0.07135482F> * x * x)); }

template <Floats (*Activation)(Floats), bool Gated>
void activate(const ggml_compute_params& thread, ggml_tensor& op) {
  const int columns = static_cast<int>(op.ne[0]);
  share_rows(thread, op, [&](int i1, int i2, int i3) {
    const auto* input = row_of<float>(*op.src[0], i1, i2, i3);
    const auto* gate = Gated ? row_of<float>(*op.src[1], i1, i2, i3) : nullptr;
    auto* output = row_of<float>(op, i1, i2, i3);
    for (int i = 0; i < columns; i += 4) {
      const Floats active = Activation(load(input + i));
      store(output + i, Gated ? active * load(gate + i) : active);
    }
  });
}

bool maps_floats(const ggml_tensor& op) {
  return has_rows_of(op.src[0], GGML_TYPE_F32) && has_rows_of(&op, GGML_TYPE_F32);
}

bool accepts_gelu(const ggml_tensor& op) { return ggml_get_unary_op(&op) == GGML_UNARY_OP_GELU && maps_floats(op); }

bool accepts_gate(const ggml_tensor& op) {
  const ggml_glu_op kind = ggml_get_glu_op(&op);
  return (kind == GGML_GLU_OP_SWIGLU || kind == GGML_GLU_OP_GEGLU) && maps_floats(op) &&
         has_rows_of(op.src[1], GGML_TYPE_F32);
}

void gate(const ggml_compute_params& thread, ggml_tensor& op) {
  (ggml_get_glu_op(&op) == GGML_GLU_OP_SWIGLU ? activate<silu, true> : activate<gelu, true>)(thread, op);
}

void layer_norm(const ggml_compute_params& thread, ggml_tensor& op) {
  const int columns = static_cast<int>(op.ne[0]);
  const float epsilon = ggml_get_op_params_f32(&op, 0);
  share_rows(thread, op, [&](int i1, int i2, int i3) {
    const auto* input = row_of<float>(*op.src[0], i1, i2, i3);
    auto* output = row_of<float>(op, i1, i2, i3);
    const auto mean_of = [&](auto term) {
      Floats sum{};
      for (int i = 0; i < columns; i += 8) sum += term(load(input + i)) + term(load(input + i + 4));
      return sum_of(sum) / static_cast<float>(columns);
    };
    const float mean = mean_of([](Floats x) { return x; });
    const float scale = 1 / std::sqrt(mean_of([=](Floats x) { return (x - mean) * (x - mean); }) + epsilon);
    for (int i = 0; i < columns; i += 4) store(output + i, (load(input + i) - mean) * scale);
  });
}

/// The nearest halves, ties to even, each in a 32-bit lane.
v128_t to_halves(Floats values) {
  const v128_t size = wasm_f32x4_abs(values);
  // A half's step is that of a float 2^13 times as large, so adding such a float rounds. Subnormal halves share a step.
  const Floats limited = smaller(size, splat(65536));
  const v128_t power = v128_t(larger(limited, splat(0x1p-14F))) & 0x7F800000;
  const Floats large = Floats(power) * 0x1p13F;
  const v128_t steps = v128_t(limited + large) - v128_t(large);
  const v128_t half = steps + (power >> 13) - (113 << 10);
  const v128_t sign = wasm_u32x4_shr(v128_t(values) ^ size, 16);
  return sign | wasm_v128_bitselect(wasm_i32x4_splat(0x7E00), half, wasm_f32x4_ne(values, values));
}

void narrow(const float* from, Half* to, int64_t count) {
  for (const float* end = from + count; from != end; from += 8, to += 8) {
    wasm_v128_store(to, wasm_u16x8_narrow_i32x4(to_halves(load(from)), to_halves(load(from + 4))));
  }
}

bool narrows(const ggml_tensor& op) { return has_rows_of(op.src[0], GGML_TYPE_F32) && has_rows_of(&op, GGML_TYPE_F16); }

bool accepts_cast(const ggml_tensor& op) {
  return narrows(op) && ggml_are_same_shape(op.src[0], &op) && ggml_is_contiguous(&op);
}

/// A model with no cache pads its keys and values with rows of zeros, to a multiple of 256 tokens, and then casts them.
/// For a short text, nearly all of both operations is those zeros.
bool pads_tokens(const ggml_tensor& op) {
  const ggml_tensor* source = op.src[0];
  const auto is_zero = [&](int parameter) { return ggml_get_op_params_i32(&op, parameter) == 0; };
  return op.op == GGML_OP_PAD && maps_floats(op) && ggml_is_contiguous(&op) && op.ne[3] == 1 &&
         op.ne[2] >= source->ne[2] && std::ranges::all_of(std::array{0, 1, 2, 3, 4, 6, 7, kPadWrapsAround}, is_zero);
}

void pad(const ggml_compute_params& thread, ggml_tensor& op) {
  const ggml_tensor& source = *op.src[0];
  share_rows(thread, source, [&](int i1, int i2, int /*i3*/) {
    std::memcpy(row_of<float>(op, i1, i2), row_of<float>(source, i1, i2), op.nb[1]);
  });
  if (thread.ith == 0) std::memset(row_of<float>(op, 0, source.ne[2]), 0, (op.ne[2] - source.ne[2]) * op.nb[2]);
}

/// How many rows of each matrix come before those that are known to be padding.
int64_t unpadded_rows(const ggml_tensor& tensor) {
  const ggml_tensor* padded = tensor.op == GGML_OP_PERMUTE ? tensor.src[0] : nullptr;
  const bool known = padded && pads_tokens(*padded) && tensor.nb[1] == padded->nb[2] && tensor.ne[1] == padded->ne[2];
  return known ? padded->src[0]->ne[2] : tensor.ne[1];
}

void cast(const ggml_compute_params& thread, ggml_tensor& op) {
  ggml_tensor filled = *op.src[0];
  filled.ne[1] = unpadded_rows(filled);
  share_rows(thread, filled, [&](int i1, int i2, int i3) {
    narrow(row_of<float>(filled, i1, i2, i3), row_of<Half>(op, i1, i2, i3), op.ne[0]);
    if (i1 + 1 == filled.ne[1]) std::memset(row_of<Half>(op, i1 + 1, i2, i3), 0, (op.ne[1] - filled.ne[1]) * op.nb[1]);
  });
}

bool accepts_rows(const ggml_tensor& op) { return narrows(op) && op.src[1]->type == GGML_TYPE_I64; }

void set_rows(const ggml_compute_params& thread, ggml_tensor& op) {
  const ggml_tensor& places = *op.src[1];
  share_rows(thread, *op.src[0], [&](int i1, int i2, int i3) {
    const char* place = row_of<char>(places, i2 % places.ne[1], i3 % places.ne[2]) + i1 * places.nb[0];
    const int64_t row = *reinterpret_cast<const int64_t*>(place);
    GGML_ASSERT(row >= 0 && row < op.ne[1]);
    narrow(row_of<float>(*op.src[0], i1, i2, i3), row_of<Half>(op, row, i2, i3), op.ne[0]);
  });
}

}  // namespace

const Kernel kGelu{accepts_gelu, no_scratch, activate<gelu, false>};
const Kernel kGate{accepts_gate, no_scratch, gate};
const Kernel kLayerNorm{maps_floats, no_scratch, layer_norm};
const Kernel kPad{pads_tokens, no_scratch, pad};
const Kernel kCast{accepts_cast, no_scratch, cast};
const Kernel kSetRows{accepts_rows, no_scratch, set_rows};

}  // namespace pipit::kernels
