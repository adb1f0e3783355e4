#include "engine/import/family.h"

#include <algorithm>

#include "base/text.h"

namespace pipit::importing {
namespace {

// llama.cpp aborts on more.
constexpr int kMaxLayers = 512;

struct NamedFamily {
  std::string_view type;
  Family describe;
};

constexpr NamedFamily kFamilies[] = {{"llama", describe_llama},
                                     {"mistral", describe_llama},
                                     {"granite", describe_granite},
                                     {"granitemoehybrid", describe_granite},
                                     {"bert", describe_bert}};

}  // namespace

void Layout::add(const std::string& source, const TensorRule& weight, bool has_bias) {
  TensorRule& added = rules[source + ".weight"] = weight;
  added.name += ".weight";
  if (!has_bias) return;
  rules[source + ".bias"] = {.name = weight.name + ".bias", .rows = weight.rows, .rotary_head = weight.rotary_head};
}

Family family_of(const Json& config) {
  const std::string& type = text_of(config, "model_type");
  if (type.empty()) damaged("config.json names no \"model_type\"");
  const auto* known = std::ranges::find(kFamilies, type, &NamedFamily::type);
  if (known == std::end(kFamilies)) {
    unsupported(concat({"the architecture \"", abbreviate(type, 60), "\", only llama, mistral, granite and bert"}));
  }
  if (!member(config, "quantization_config").is_null()) unsupported("a checkpoint that is already quantised");
  if (!member(config, "auto_map").is_null()) unsupported("a checkpoint that brings its own Python code");
  return known->describe;
}

Shape describe_shape(const Json& config, const std::string& architecture, GgufHeader& header) {
  const Shape shape{dimension(config, "num_hidden_layers"), dimension(config, "hidden_size"),
                    dimension(config, "intermediate_size"), dimension(config, "num_attention_heads"),
                    dimension(config, "vocab_size")};
  if (shape.layers > kMaxLayers) unsupported(concat({"more than ", std::to_string(kMaxLayers), " layers"}));
  header.set_text("general.architecture", architecture);
  header.set_count(architecture + ".block_count", shape.layers);
  header.set_count(architecture + ".embedding_length", shape.width);
  header.set_count(architecture + ".feed_forward_length", shape.inner_width);
  header.set_count(architecture + ".attention.head_count", shape.heads);
  return shape;
}

void require_setting(const Json& config, std::string_view key, std::initializer_list<std::string_view> accepted) {
  const Json& value = member(config, key);
  if (value.is_null()) return;
  const std::string text = dump(value);
  if (!std::ranges::contains(accepted, text)) {
    unsupported(concat({"the setting \"", key, "\": ", abbreviate(text, 80)}));
  }
}

}  // namespace pipit::importing
