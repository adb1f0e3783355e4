#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/text.h"
#include "engine/import/family.h"

namespace pipit::importing {
namespace {

/// Llama 3 slows the long waves by `factor`, leaves the short ones, and blends those between.
std::vector<float> llama3_factors(const Json& rope, double base, int head_width) {
  const double factor = number_of(rope, "factor", 8);
  const double low = number_of(rope, "low_freq_factor", 1);
  const double high = number_of(rope, "high_freq_factor", 4);
  const int trained_context = dimension(rope, "original_max_position_embeddings", 8192);
  std::vector<float> factors;
  for (int i = 0; i < head_width; i += 2) {
    const double wavelength = 2 * std::numbers::pi * std::pow(base, static_cast<double>(i) / head_width);
    const double kept = std::clamp((trained_context / wavelength - low) / (high - low), 0.0, 1.0);
    factors.push_back(static_cast<float>(1 / ((1 - kept) / factor + kept)));
  }
  return factors;
}

void describe_yarn(const Json& rope, int context, const std::string& architecture, GgufHeader& header) {
  require_setting(rope, "attention_factor", {});
  require_setting(rope, "mscale", {});
  require_setting(rope, "mscale_all_dim", {});
  require_setting(rope, "truncate", {"true"});
  require_setting(rope, "beta_fast", {"32", "32.0"});
  require_setting(rope, "beta_slow", {"1", "1.0"});
  header.set_count(architecture + ".rope.scaling.original_context_length",
                   dimension(rope, "original_max_position_embeddings", context));
}

std::vector<float> describe_rope(const Json& config, int head_width, const std::string& architecture,
                                 GgufHeader& header) {
  // transformers 5 renamed these settings and moved the base in among them.
  const Json& rope = member(config, member(config, "rope_parameters").is_null() ? "rope_scaling" : "rope_parameters");
  const std::string& type = text_of(rope, member(rope, "rope_type").is_null() ? "type" : "rope_type");
  const double base = number_of(rope, "rope_theta", number_of(config, "rope_theta", 10000));
  require_setting(config, "rope_interleaved", {"false"});
  for (const Json* settings : {&config, &rope}) require_setting(*settings, "partial_rotary_factor", {"1", "1.0"});
  header.set_count(architecture + ".rope.dimension_count", head_width);
  header.set_number(architecture + ".rope.freq_base", base);

  if (type.empty() || type == "default") return {};
  if (type == "llama3") return llama3_factors(rope, base, head_width);
  if (type != "linear" && type != "yarn") unsupported(concat({"the rope scaling \"", abbreviate(type, 60), "\""}));
  if (number_of(rope, "factor") <= 0) damaged("its rope scaling has no \"factor\"");
  header.set_text(architecture + ".rope.scaling.type", type);
  header.set_number(architecture + ".rope.scaling.factor", number_of(rope, "factor"));
  if (type == "yarn") describe_yarn(rope, dimension(config, "max_position_embeddings"), architecture, header);
  return {};
}

struct Attention {
  int head_width, key_heads;
};

Attention describe_attention(const Json& config, const Shape& shape, const std::string& architecture,
                             GgufHeader& header) {
  const Attention attention{dimension(config, "head_dim", shape.width / shape.heads),
                            dimension(config, "num_key_value_heads", shape.heads)};
  const bool fits = int64_t{attention.head_width} * shape.heads <= INT32_MAX;
  if (!fits || attention.head_width % 2 != 0 || shape.heads % attention.key_heads != 0) {
    damaged("the attention heads in config.json do not fit together");
  }
  // llama.cpp has no sliding window for this family, and up to the window's length none is needed.
  const int context = dimension(config, "max_position_embeddings");
  header.set_count(architecture + ".context_length", std::min(context, dimension(config, "sliding_window", context)));
  header.set_count(architecture + ".attention.head_count_kv", attention.key_heads);
  header.set_count(architecture + ".attention.key_length", attention.head_width);
  header.set_count(architecture + ".attention.value_length", attention.head_width);
  header.set_number(architecture + ".attention.layer_norm_rms_epsilon", number_of(config, "rms_norm_eps", 1e-6));
  return attention;
}

void add_layer(Layout& layout, int index, const Json& config, const Shape& shape, const Attention& attention) {
  const std::string from = concat({"layers.", std::to_string(index), "."});
  const std::string to = concat({"blk.", std::to_string(index), "."});
  const int head = attention.head_width;
  const int queries = shape.heads * head;
  const int keys = attention.key_heads * head;
  const bool bias = flag_of(config, "attention_bias");
  const bool mlp_bias = flag_of(config, "mlp_bias");
  layout.add(from + "input_layernorm", {to + "attn_norm", shape.width});
  layout.add(from + "self_attn.q_proj",
             {.name = to + "attn_q", .rows = queries, .columns = shape.width, .rotary_head = head}, bias);
  layout.add(from + "self_attn.k_proj",
             {.name = to + "attn_k", .rows = keys, .columns = shape.width, .rotary_head = head}, bias);
  layout.add(from + "self_attn.v_proj", {to + "attn_v", keys, shape.width}, bias);
  layout.add(from + "self_attn.o_proj", {to + "attn_output", shape.width, queries}, bias);
  layout.add(from + "post_attention_layernorm", {to + "ffn_norm", shape.width});
  layout.add(from + "mlp.gate_proj", {to + "ffn_gate", shape.inner_width, shape.width}, mlp_bias);
  layout.add(from + "mlp.up_proj", {to + "ffn_up", shape.inner_width, shape.width}, mlp_bias);
  layout.add(from + "mlp.down_proj", {to + "ffn_down", shape.width, shape.inner_width}, mlp_bias);
}

}  // namespace

Layout describe_llama(const Checkpoint& checkpoint, GgufHeader& header) {
  return describe_decoder(checkpoint.config(), "llama", header);
}

Layout describe_decoder(const Json& config, const std::string& architecture, GgufHeader& header) {
  require_setting(config, "hidden_act", {R"("silu")"});
  require_setting(config, "is_causal", {"true"});
  const Shape shape = describe_shape(config, architecture, header);
  const Attention attention = describe_attention(config, shape, architecture, header);
  header.set_count(architecture + ".vocab_size", shape.vocabulary);

  Layout layout{.prefix = "model.",
                .unused = {"rotary_emb.inv_freq"},
                .rope_factors = describe_rope(config, attention.head_width, architecture, header)};
  layout.add("embed_tokens", {"token_embd", shape.vocabulary, shape.width});
  layout.add("norm", {"output_norm", shape.width});
  layout.add("lm_head", {.name = "output",
                         .rows = shape.vocabulary,
                         .columns = shape.width,
                         .required = !flag_of(config, "tie_word_embeddings")});
  for (int index = 0; index < shape.layers; ++index) add_layer(layout, index, config, shape, attention);
  return layout;
}

}  // namespace pipit::importing
