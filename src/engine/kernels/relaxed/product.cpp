#include "engine/kernels/relaxed/product.h"

namespace pipit::kernels {
namespace relaxed {
namespace {

bool accepts(const ggml_tensor& op) {
  return with_format(op.src[0]->type, [](auto) {}) && kProduct.accepts(op);
}

ByteProduct product_of(const ggml_tensor& op, Scratch& scratch) {
  ByteProduct product{matrices_of(op)};
  product.inputs = scratch.take<InputBlock>(product.tokens * product.blocks());
  return product;
}

size_t scratch_bytes(const ggml_tensor& op, int threads) {
  Scratch scratch;
  const int blocks = product_of(op, scratch).blocks();
  scratch.take<StripPair>(threads * blocks);
  return scratch.used();
}

void quantise_block(const float* from, int zero, int scales, InputBlock& block) {
  Floats values[8];
  Floats largest = floats<kTiny>;
  PIPIT_UNROLL
  for (int i = 0; i < 8; ++i) {
    values[i] = load(from + 4 * i);
    largest = larger(magnitude(values[i]), largest);
  }
  block.scale = largest_of(largest) / 127;
  const Floats factor = splat(1 / block.scale);
  int sums[2];
  PIPIT_UNROLL
  for (int half = 0; half < 2; ++half) {
    v128_t integers[4];
    PIPIT_UNROLL
    for (int i = 0; i < 4; ++i) integers[i] = to_integers(values[4 * half + i] * factor);
    wasm_v128_store(block.values + 16 * half,
                    wasm_i8x16_narrow_i16x8(wasm_i16x8_narrow_i32x4(integers[0], integers[1]),
                                            wasm_i16x8_narrow_i32x4(integers[2], integers[3])));
    v128_t sum = integers[0] + integers[1] + integers[2] + integers[3];
    sum += wasm_i32x4_shuffle(sum, sum, 2, 3, 0, 1);
    sums[half] = sum[0] + sum[1];
  }
  block.starts[0] = -zero * (scales == 1 ? sums[0] + sums[1] : sums[0]);
  block.starts[1] = -zero * sums[1];
  block.total = block.scale * static_cast<float>(sums[0] + sums[1]);
}

void quantise_tokens(const ggml_compute_params& thread, const ByteProduct& product) {
  int zero = 0;
  int scales = 0;
  with_format(product.type, [&]<class Format>(Format) {
    zero = Reader<Format>::zero();
    scales = kScalesInBlock<Format>;
  });
  // Each thread takes a run of the blocks, so that no two write to one cache line.
  const int blocks = product.blocks();
  for (int first = 0; first < product.tokens; first += kGroupTokens) {
    const Group group = product.group_from(first);
    for (int block = blocks * thread.ith / thread.nth; block < blocks * (thread.ith + 1) / thread.nth; ++block) {
      for (int token = 0; token < group.tokens; ++token) {
        const float* from = product.input_of(first + token) + block * kBlockColumns;
        quantise_block(from, zero, scales, group.inputs[block * group.tokens + token]);
      }
    }
  }
}

/// The most tokens for which it is faster not to lay the weights out.
int direct_tokens(ggml_type type) { return type == GGML_TYPE_Q8_0 ? 6 : kGroupTokens; }

void run(const ggml_compute_params& thread, ggml_tensor& op) {
  Scratch scratch(thread.wdata);
  const ByteProduct product = product_of(op, scratch);
  StripPair* strips = scratch.take<StripPair>(thread.nth * product.blocks()) + thread.ith * product.blocks();
  quantise_tokens(thread, product);
  share_rows(thread, product, [&](const ByteProduct& part, int first, int last) {
    if (product.tokens <= direct_tokens(product.type)) {
      multiply_directly(part, first, last);
    } else {
      multiply_by_strips(part, first, last, strips);
    }
  });
}

}  // namespace
}  // namespace relaxed

const Kernel* byte_product() {
  static const Kernel kKernel{relaxed::accepts, relaxed::scratch_bytes, relaxed::run};
  return relaxed::weight_bias() ? &kKernel : nullptr;
}

}  // namespace pipit::kernels
