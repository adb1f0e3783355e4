// Flash attention over an F16 cache. A task is a few queries that read the same key head. It widens a span of keys and
// values to floats once for all of them, and keeps a running softmax for each.
#include <algorithm>
#include <cmath>

#include "engine/kernels/kernel.h"
#include "engine/kernels/simd.h"
#include "ggml-impl.h"

namespace pipit::kernels {
namespace {

constexpr int kSpanKeys = 64;
constexpr int kTaskQueries = 48;
constexpr Half kHidden = 0xFC00;
/// Stands for the largest score before there is one. Infinity would make NaN of the first difference.
constexpr float kNoScore = -1e30F;

enum Source { kQueries, kKeys, kValues, kMask, kSinks, kKeyRows };
enum Parameter { kScale, kMaxBias, kSoftCap };

struct Query {
  const Half* mask;
  float* output;
  float largest_score;
  float weight_sum;
};

/// One thread's scratch memory.
struct Workspace {
  Workspace(const ggml_tensor& op, Scratch& scratch)
      : key_size(static_cast<int>(op.src[kKeys]->ne[0])),
        value_size(static_cast<int>(op.src[kValues]->ne[0])),
        soft_cap(ggml_get_op_params_f32(&op, kSoftCap)),
        queries(scratch.take<float>(kTaskQueries * key_size)),
        keys(scratch.take<float>(kSpanKeys * key_size)),
        values(scratch.take<float>(kSpanKeys * value_size)),
        totals(scratch.take<float>(kTaskQueries * value_size)) {}

  int key_size;
  int value_size;
  float soft_cap;
  float* queries;
  /// In groups of four keys, which take turns every four columns.
  float* keys;
  float* values;
  /// For each query, the sum of the values so far, by weight.
  float* totals;
};

struct Span {
  int first;
  int count;
};

bool accepts(const ggml_tensor& op) {
  const ggml_tensor& keys = *op.src[kKeys];
  const ggml_tensor& values = *op.src[kValues];
  return op.src[kQueries]->type == GGML_TYPE_F32 && keys.type == GGML_TYPE_F16 && values.type == GGML_TYPE_F16 &&
         keys.ne[0] % 8 == 0 && values.ne[0] % 16 == 0 && keys.ne[2] == values.ne[2] && keys.ne[3] == values.ne[3] &&
         !op.src[kSinks] && !op.src[kKeyRows] && ggml_get_op_params_f32(&op, kMaxBias) == 0;
}

size_t scratch_bytes(const ggml_tensor& op, int threads) {
  Scratch scratch;
  const Workspace counted(op, scratch);
  return scratch.used() * threads;
}

bool is_hidden(const Half* mask, Span span) {
  v128_t differences{};
  int key = 0;
  for (; key + 8 <= span.count; key += 8)
    differences |= wasm_v128_load(mask + span.first + key) ^ wasm_u16x8_splat(kHidden);
  return !wasm_v128_any_true(differences) && std::all_of(mask + span.first + key, mask + span.first + span.count,
                                                         [](Half half) { return half == kHidden; });
}

/// The part of a span that any of these queries can see. It starts at a multiple of 8.
Span visible_part(Span span, const Query* queries, int count) {
  if (!queries->mask) return span;
  const auto unseen = [&](Span part) {
    return std::all_of(queries, queries + count, [&](const Query& query) { return is_hidden(query.mask, part); });
  };
  if (unseen(span)) return {span.first, 0};
  while (unseen({span.first, std::min(8, span.count)})) span = {span.first + 8, span.count - 8};
  while (unseen({span.first + span.count - 1, 1})) --span.count;
  return span;
}

void widen_span(const ggml_tensor& op, const Workspace& space, Span span, int head, int stream) {
  for (int key = 0; key < round_up(span.count, 4); ++key) {
    const int row = span.first + std::min(key, span.count - 1);
    const auto* from = row_of<Half>(*op.src[kKeys], row, head, stream);
    float* to = space.keys + key / 4 * 4 * space.key_size + key % 4 * 4;
    for (const Half* end = from + space.key_size; from != end; from += 8, to += 32) {
      store(to, widen(from));
      store(to + 16, widen(from + 4));
    }
    widen(row_of<Half>(*op.src[kValues], row, head, stream), space.values + key * space.value_size, space.value_size);
  }
}

template <int Queries>
[[gnu::noinline]] void score(const float* queries, const float* keys, int size, int count, float* scores) {
  for (int key = 0; key < count; key += 4) {
    Floats sums[Queries][4]{};
    PIPIT_NO_UNROLL
    for (const float* column = queries; column != queries + size; column += 4, keys += 16) {
      Floats inputs[Queries];
      PIPIT_UNROLL
      for (int query = 0; query < Queries; ++query) inputs[query] = load(column + query * size);
      PIPIT_UNROLL
      for (int i = 0; i < 4; ++i) {
        PIPIT_UNROLL
        for (int query = 0; query < Queries; ++query) sums[query][i] += load(keys + 4 * i) * inputs[query];
      }
    }
    PIPIT_UNROLL
    for (int query = 0; query < Queries; ++query) {
      store(scores + query * kSpanKeys + key, sums_of(sums[query][0], sums[query][1], sums[query][2], sums[query][3]));
    }
  }
}

void cap_and_mask(float* scores, Span span, const Half* mask, float soft_cap) {
  if (soft_cap != 0) {
    for (int key = 0; key < span.count; key += 4) {
      store(scores + key, soft_cap * (2.0F * sigmoid(load(scores + key) * (2 / soft_cap)) - 1.0F));
    }
  }
  if (mask) {
    mask += span.first;
    int key = 0;
    for (; key + 4 <= span.count; key += 4) {
      const v128_t hidden = wasm_i32x4_eq(wasm_u32x4_load16x4(mask + key), wasm_i32x4_splat(kHidden));
      store(scores + key, wasm_v128_bitselect(splat(-INFINITY), load(scores + key) + widen(mask + key), hidden));
    }
    for (; key < span.count; ++key) scores[key] += ggml_fp16_to_fp32(mask[key]);
  }
  std::fill(scores + span.count, scores + round_up(span.count, 4), -INFINITY);
}

/// Turns scores into weights, relative to the query's largest score so far. Returns the factor for its earlier weights.
float weigh(float* scores, int count, Query& query) {
  Floats maxima = splat(query.largest_score);
  for (int key = 0; key < count; key += 4) maxima = larger(maxima, load(scores + key));
  const float largest = largest_of(maxima);
  Floats sum{};
  for (int key = 0; key < count; key += 4) {
    const Floats weights = exponential(load(scores + key) - largest);
    store(scores + key, weights);
    sum += weights;
  }
  const float fade = exponential(splat(query.largest_score - largest))[0];
  query.largest_score = largest;
  query.weight_sum = query.weight_sum * fade + sum_of(sum);
  return fade;
}

template <int Queries>
[[gnu::noinline]] void add_values(const float* weights, const float* fades, const float* values, int size, int count,
                                  float* totals) {
  for (int column = 0; column < size; column += 16) {
    Floats sums[Queries][4]{};
    const float* value = values + column;
    PIPIT_NO_UNROLL
    for (const float* weight = weights; weight != weights + count; ++weight, value += size) {
      Floats inputs[Queries];
      PIPIT_UNROLL
      for (int query = 0; query < Queries; ++query) inputs[query] = splat(weight[query * kSpanKeys]);
      PIPIT_UNROLL
      for (int i = 0; i < 4; ++i) {
        PIPIT_UNROLL
        for (int query = 0; query < Queries; ++query) sums[query][i] += load(value + 4 * i) * inputs[query];
      }
    }
    PIPIT_UNROLL
    for (int query = 0; query < Queries; ++query) {
      float* total = totals + query * size + column;
      PIPIT_UNROLL
      for (int i = 0; i < 4; ++i) store(total + 4 * i, load(total + 4 * i) * fades[query] + sums[query][i]);
    }
  }
}

template <int Queries>
void attend(const Workspace& space, Span span, Query* queries, int first) {
  float scores[Queries][kSpanKeys];
  float fades[Queries];
  score<Queries>(space.queries + first * space.key_size, space.keys, space.key_size, span.count, scores[0]);
  for (int i = 0; i < Queries; ++i) {
    cap_and_mask(scores[i], span, queries[first + i].mask, space.soft_cap);
    fades[i] = weigh(scores[i], span.count, queries[first + i]);
  }
  add_values<Queries>(scores[0], fades, space.values, space.value_size, span.count,
                      space.totals + first * space.value_size);
}

/// `first` counts the queries of one key head: every head of the first token, then of the second, and so on.
void run_task(const ggml_tensor& op, const Workspace& space, int stream, int key_head, int first, int count) {
  const ggml_tensor& input = *op.src[kQueries];
  const ggml_tensor& keys = *op.src[kKeys];
  const ggml_tensor* mask = op.src[kMask];
  const int group = static_cast<int>(input.ne[2] / keys.ne[2]);
  const float scale = ggml_get_op_params_f32(&op, kScale);
  Query queries[kTaskQueries];
  for (int i = 0; i < count; ++i) {
    const int token = (first + i) / group;
    const int head = key_head * group + (first + i) % group;
    queries[i] = {mask ? row_of<Half>(*mask, token, head % mask->ne[2], stream % mask->ne[3]) : nullptr,
                  row_of<float>(op, head, token, stream), kNoScore, 0};
    const auto* from = row_of<float>(input, token, head, stream);
    std::transform(from, from + space.key_size, space.queries + i * space.key_size, [=](float x) { return x * scale; });
  }
  std::fill_n(space.totals, count * space.value_size, 0);

  const int key_count = static_cast<int>(keys.ne[1]);
  for (int key = 0; key < key_count; key += kSpanKeys) {
    const Span span = visible_part({key, std::min(kSpanKeys, key_count - key)}, queries, count);
    if (span.count == 0) continue;
    widen_span(op, space, span, key_head, static_cast<int>(stream / (input.ne[3] / keys.ne[3])));
    for (int i = 0; i + 2 <= count; i += 2) attend<2>(space, span, queries, i);
    if (count % 2 == 1) attend<1>(space, span, queries, count - 1);
  }

  for (int i = 0; i < count; ++i) {
    const float inverse = queries[i].weight_sum == 0 ? 0 : 1 / queries[i].weight_sum;
    const float* total = space.totals + i * space.value_size;
    std::transform(total, total + space.value_size, queries[i].output, [=](float x) { return x * inverse; });
  }
}

void run(const ggml_compute_params& thread, ggml_tensor& op) {
  Scratch scratch(static_cast<char*>(thread.wdata) + scratch_bytes(op, thread.ith));
  const Workspace space(op, scratch);
  const ggml_tensor& input = *op.src[kQueries];
  const int key_heads = static_cast<int>(op.src[kKeys]->ne[2]);
  const int head_queries = static_cast<int>(input.ne[1] * input.ne[2] / key_heads);
  const int task_queries = std::min(kTaskQueries, divide_up(head_queries, divide_up(thread.nth, key_heads)));
  const int head_tasks = divide_up(head_queries, task_queries);
  share_tasks(thread, static_cast<int>(input.ne[3]) * key_heads * head_tasks, [&](int task) {
    const int first = task % head_tasks * task_queries;
    const int head = task / head_tasks;
    run_task(op, space, head / key_heads, head % key_heads, first, std::min(task_queries, head_queries - first));
  });
}

}  // namespace

const Kernel kAttention{accepts, scratch_bytes, run};

}  // namespace pipit::kernels
