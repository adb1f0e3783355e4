#include <llama.h>

#include <algorithm>

#include "base/text.h"
#include "engine/import/family.h"

namespace pipit::importing {
namespace {

/// sentence-transformers has written both a flag for each mode and one name.
std::string pooling_mode(const Json& pooling) {
  if (!pooling.is_object()) return "mean";
  std::vector<std::string> modes = texts_of(pooling, "pooling_mode");
  constexpr std::string_view kFlag = "pooling_mode_";
  for (const auto& [key, value] : pooling.get_ref<const Json::object_t&>()) {
    if (key.starts_with(kFlag) && flag_of(pooling, key)) modes.push_back(key.substr(kFlag.size()));
  }
  return join(modes, "+");
}

enum llama_pooling_type pooling_type(const Checkpoint& checkpoint) {
  for (const Json& module : checkpoint.settings("modules.json")) {
    const std::string& type = text_of(module, "type");
    if (!type.ends_with(".Transformer") && !type.ends_with(".Pooling") && !type.ends_with(".Normalize")) {
      unsupported(concat({"the module ", abbreviate(type, 100)}));
    }
  }
  const std::string mode = pooling_mode(checkpoint.pooling());
  if (mode == "mean" || mode == "mean_tokens") return LLAMA_POOLING_TYPE_MEAN;
  if (mode == "cls" || mode == "cls_token") return LLAMA_POOLING_TYPE_CLS;
  unsupported(concat({"the pooling \"", abbreviate(mode, 100), "\""}));
}

void add_layer(Layout& layout, int index, const Shape& shape) {
  const std::string from = concat({"encoder.layer.", std::to_string(index), "."});
  const std::string to = concat({"blk.", std::to_string(index), "."});
  const auto add = [&](const char* source, const char* name, int rows, int columns = 0) {
    layout.add(from + source, {to + name, rows, columns}, true);
  };
  add("attention.self.query", "attn_q", shape.width, shape.width);
  add("attention.self.key", "attn_k", shape.width, shape.width);
  add("attention.self.value", "attn_v", shape.width, shape.width);
  add("attention.output.dense", "attn_output", shape.width, shape.width);
  add("attention.output.LayerNorm", "attn_output_norm", shape.width);
  add("intermediate.dense", "ffn_up", shape.inner_width, shape.width);
  add("output.dense", "ffn_down", shape.width, shape.inner_width);
  add("output.LayerNorm", "layer_output_norm", shape.width);
}

}  // namespace

Layout describe_bert(const Checkpoint& checkpoint, GgufHeader& header) {
  const Json& config = checkpoint.config();
  require_setting(config, "hidden_act", {R"("gelu")", R"("gelu_new")", R"("gelu_pytorch_tanh")"});
  require_setting(config, "position_embedding_type", {R"("absolute")"});
  require_setting(config, "is_decoder", {"false"});
  const Shape shape = describe_shape(config, "bert", header);
  if (shape.width % shape.heads != 0) damaged("the attention heads in config.json do not fit together");
  const int token_types = dimension(config, "type_vocab_size", 2);
  const int positions = dimension(config, "max_position_embeddings");
  header.set_count("bert.context_length", positions);
  // sentence-transformers cuts longer text here, and our embedder does the same.
  const int longest = dimension(checkpoint.settings("sentence_bert_config.json"), "max_seq_length", positions);
  header.set_count("sentence_transformers.max_seq_length", std::min(longest, positions));
  header.set_flag("bert.attention.causal", false);
  header.set_number("bert.attention.layer_norm_epsilon", number_of(config, "layer_norm_eps", 1e-12));
  header.set_count("bert.pooling_type", pooling_type(checkpoint));
  header.set_count("tokenizer.ggml.token_type_count", token_types);

  Layout layout{.prefix = "bert.",
                .unused = {"position_ids", "pooler.dense.", "cls.predictions.", "cls.seq_relationship."}};
  layout.add("embeddings.word_embeddings", {"token_embd", shape.vocabulary, shape.width});
  layout.add("embeddings.token_type_embeddings",
             {.name = "token_types", .rows = token_types, .columns = shape.width, .keep_exact = true});
  layout.add("embeddings.position_embeddings",
             {.name = "position_embd", .rows = positions, .columns = shape.width, .keep_exact = true});
  layout.add("embeddings.LayerNorm", {"token_embd_norm", shape.width}, true);
  for (int index = 0; index < shape.layers; ++index) add_layer(layout, index, shape);
  return layout;
}

}  // namespace pipit::importing
