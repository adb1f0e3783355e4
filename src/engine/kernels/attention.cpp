// Flash attention over an F16 cache. Each span of keys and values is packed once for all the queries of a task,
// and keeps a running softmax for each.
#include <algorithm>
#include <cmath>
#include <span>

#include "engine/kernels/span.h"
#include "ggml-impl.h"

namespace pipit::kernels {
namespace {

constexpr int kTaskQueries = 96;
/// Minus infinity, which a mask holds for a key that a query must not see.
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

/// The same queries of one or more key heads. A key head's queries are every head of its group for the first token,
/// then for the second, and so on.
struct Task {
  int stream;
  int first_head;
  int heads;
  int first_query;
  int queries;
};

/// The keys [first, first + count).
struct Span {
  int first;
  int count;
};

/// Whether a mask holds this value for every key of a span.
bool is_all(const Half* mask, Span span, Half value) {
  const Half* end = mask + span.first + span.count;
  v128_t differences{};
  PIPIT_NO_UNROLL
  for (mask += span.first; end - mask >= 8; mask += 8) differences |= wasm_v128_load(mask) ^ wasm_u16x8_splat(value);
  return !wasm_v128_any_true(differences) && std::all_of(mask, end, [=](Half half) { return half == value; });
}

bool is_unseen(Span span, std::span<const Query> queries) {
  return std::ranges::all_of(queries,
                             [&](const Query& query) { return query.mask && is_all(query.mask, span, kHidden); });
}

/// Drops the keys at both ends that none of these queries sees.
Span trimmed(Span span, std::span<const Query> queries) {
  if (is_unseen(span, queries)) return {span.first, 0};
  for (const int step : {8, 1}) {
    while (span.count > step && is_unseen({span.first, step}, queries)) span = {span.first + step, span.count - step};
    while (span.count > step && is_unseen({span.first + span.count - step, step}, queries)) span.count -= step;
  }
  return span;
}

void apply_soft_cap(float* scores, int count, float cap) {
  for (int key = 0; key < count; key += 4) store(scores + key, cap * (2 * sigmoid(load(scores + key) * (2 / cap)) - 1));
}

void apply_mask(float* scores, const Half* mask, int count) {
  int key = 0;
  for (; key + 4 <= count; key += 4) {
    const v128_t hidden = wasm_i32x4_eq(wasm_u32x4_load16x4(mask + key), lanes<kHidden>);
    store(scores + key, wasm_v128_bitselect(splat(-INFINITY), load(scores + key) + widen(mask + key), hidden));
  }
  for (; key < count; ++key) scores[key] += ggml_fp16_to_fp32(mask[key]);
}

/// The softmax of one more span, relative to the query's largest score so far. It overwrites the scores.
void weigh(float* scores, int count, Query& query, Weights& weights) {
  std::fill(scores + count, scores + round_up(count, 8), -INFINITY);
  count = round_up(count, 8);
  Floats maxima = splat(query.largest_score);
  PIPIT_NO_UNROLL
  for (int key = 0; key < count; key += 8) maxima = larger(maxima, larger(load(scores + key), load(scores + key + 4)));
  const float largest = largest_of(maxima);
  Floats sums{};
  PIPIT_NO_UNROLL
  for (int key = 0; key < count; key += 4) {
    const Floats powers = exponential(load(scores + key) - largest);
    store(scores + key, powers);
    sums += powers;
  }
  const float sum = sum_of(sums);
  weights.scale = (sum + kTiny) * (1 / kFullScale);
  round_to_integers(scores, count, 1 / weights.scale, weights.values);
  weights.fade = exponential(splat(query.largest_score - largest))[0];
  query.largest_score = largest;
  query.weight_sum = query.weight_sum * weights.fade + sum;
}

/// One thread's work on one operation.
class Worker {
 public:
  Worker(const ggml_tensor& op, Scratch& scratch)
      : op_(op),
        soft_cap_(ggml_get_op_params_f32(&op, kSoftCap)),
        keys_(packed(*op.src[kKeys], scratch)),
        values_(packed(*op.src[kValues], scratch)),
        inputs_(scratch.take<int16_t>(kTaskQueries * keys_.size)),
        totals_(scratch.take<float>(kTaskQueries * values_.size)) {}

  void run(const Task& task) {
    const int count = task.heads * task.queries;
    for (int slot = 0; slot < count; ++slot) {
      start_query(slot, task.stream, task.first_head + slot / task.queries, task.first_query + slot % task.queries);
    }
    std::fill_n(totals_, count * values_.size, 0);
    const int key_count = static_cast<int>(op_.src[kKeys]->ne[1]);
    for (int key = 0; key < key_count; key += kSpanKeys) {
      const Span span = trimmed({key, std::min(kSpanKeys, key_count - key)}, std::span(queries_, count));
      for (int head = 0; head < task.heads && span.count > 0; ++head) attend_head(task, span, head);
    }
    for (int slot = 0; slot < count; ++slot) finish_query(slot);
  }

 private:
  static PackedSpan packed(const ggml_tensor& cache, Scratch& scratch) {
    return {static_cast<int>(cache.ne[0]), scratch.take<int16_t>(kSpanKeys * cache.ne[0])};
  }

  void start_query(int slot, int stream, int key_head, int index) {
    const ggml_tensor& input = *op_.src[kQueries];
    const ggml_tensor* mask = op_.src[kMask];
    const int group = static_cast<int>(input.ne[2] / op_.src[kKeys]->ne[2]);
    const int token = index / group;
    const int head = key_head * group + index % group;
    queries_[slot] = {mask ? row_of<Half>(*mask, token, head % mask->ne[2], stream % mask->ne[3]) : nullptr,
                      row_of<float>(op_, head, token, stream), kNoScore, 0};
    scales_[slot] = ggml_get_op_params_f32(&op_, kScale) *
                    quantise_query(row_of<float>(input, token, head, stream), keys_.size, inputs_ + slot * keys_.size);
  }

  void attend_head(const Task& task, Span span, int head) {
    const auto stream = task.stream / (op_.src[kQueries]->ne[3] / op_.src[kKeys]->ne[3]);
    const auto rows = [&](const ggml_tensor& cache) {
      return CacheRows{row_of<Half>(cache, span.first, task.first_head + head, stream), cache.nb[1], span.count};
    };
    pack_keys(rows(*op_.src[kKeys]), keys_);
    pack_values(rows(*op_.src[kValues]), values_);
    const int end = (head + 1) * task.queries;
    for (int slot = head * task.queries; slot + 2 <= end; slot += 2) attend<2>(span, slot);
    if (task.queries % 2 == 1) attend<1>(span, end - 1);
  }

  template <int Queries>
  [[gnu::noinline]] void attend(Span span, int first) {
    if (is_unseen(span, std::span(queries_ + first, Queries))) return;
    float scores[Queries][kSpanKeys];
    Weights weights[Queries];
    score<Queries>(keys_, inputs_ + first * keys_.size, scales_ + first, scores[0]);
    for (int i = 0; i < Queries; ++i) {
      Query& query = queries_[first + i];
      if (soft_cap_ != 0) apply_soft_cap(scores[i], span.count, soft_cap_);
      if (query.mask && !is_all(query.mask, span, 0)) apply_mask(scores[i], query.mask + span.first, span.count);
      weigh(scores[i], span.count, query, weights[i]);
    }
    add_values<Queries>(values_, weights, totals_ + first * values_.size);
  }

  void finish_query(int slot) const {
    const Query& query = queries_[slot];
    const float inverse = query.weight_sum == 0 ? 0 : 1 / query.weight_sum;
    const float* total = totals_ + slot * values_.size;
    for (int i = 0; i < values_.size; i += 4) store(query.output + i, load(total + i) * inverse);
  }

  const ggml_tensor& op_;
  float soft_cap_;
  PackedSpan keys_;
  PackedSpan values_;
  /// The queries as integers, and their scales.
  int16_t* inputs_;
  float scales_[kTaskQueries];
  /// For each query, the sum of the values so far, by weight.
  float* totals_;
  Query queries_[kTaskQueries];
};

bool accepts(const ggml_tensor& op) {
  const ggml_tensor& keys = *op.src[kKeys];
  const ggml_tensor& values = *op.src[kValues];
  return op.src[kQueries]->type == GGML_TYPE_F32 && keys.type == GGML_TYPE_F16 && values.type == GGML_TYPE_F16 &&
         keys.ne[0] % 16 == 0 && values.ne[0] % 16 == 0 && keys.ne[2] == values.ne[2] && keys.ne[3] == values.ne[3] &&
         !op.src[kSinks] && !op.src[kKeyRows] && ggml_get_op_params_f32(&op, kMaxBias) == 0;
}

size_t scratch_bytes(const ggml_tensor& op, int threads) {
  Scratch scratch;
  const Worker counted(op, scratch);
  return scratch.used() * threads;
}

void run(const ggml_compute_params& thread, ggml_tensor& op) {
  Scratch scratch(static_cast<char*>(thread.wdata) + scratch_bytes(op, thread.ith));
  Worker worker(op, scratch);
  const ggml_tensor& input = *op.src[kQueries];
  const int key_heads = static_cast<int>(op.src[kKeys]->ne[2]);
  const int head_queries = static_cast<int>(input.ne[1] * input.ne[2] / key_heads);
  const int task_queries = std::min(kTaskQueries, divide_up(head_queries, divide_up(thread.nth, key_heads)));
  // The heads of a key lie side by side in the cache, so with few queries it is faster to read several heads together.
  const int task_heads = std::min(kTaskQueries / task_queries, divide_up(key_heads, thread.nth));
  const int query_parts = divide_up(head_queries, task_queries);
  const int head_parts = divide_up(key_heads, task_heads);
  share_tasks(thread, static_cast<int>(input.ne[3]) * head_parts * query_parts, [&](int index) {
    const int head = index / query_parts % head_parts * task_heads;
    const int query = index % query_parts * task_queries;
    worker.run({index / query_parts / head_parts, head, std::min(task_heads, key_heads - head), query,
                std::min(task_queries, head_queries - query)});
  });
}

}  // namespace

const Kernel kAttention{accepts, scratch_bytes, run};

}  // namespace pipit::kernels
