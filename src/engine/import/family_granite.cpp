// Granite is Llama with four scaling factors. Granite 4 is saved as a mixture of experts with Mamba layers, even when
// it has neither.
#include <algorithm>

#include "base/text.h"
#include "engine/import/family.h"

namespace pipit::importing {
namespace {

void describe_scales(const Json& config, GgufHeader& header) {
  constexpr std::pair<const char*, const char*> kScales[] = {{"attention_multiplier", "granite.attention.scale"},
                                                             {"embedding_multiplier", "granite.embedding_scale"},
                                                             {"residual_multiplier", "granite.residual_scale"},
                                                             {"logits_scaling", "granite.logit_scale"}};
  for (const auto& [setting, key] : kScales) {
    const double scale = number_of(config, setting, 1);
    // llama.cpp reads 0 as no scaling.
    if (scale <= 0) damaged(concat({"its settings lack a valid \"", setting, "\""}));
    header.set_number(key, scale);
  }
}

/// transformers takes a config that is silent on these to have experts, Mamba layers and no rotary positions.
void require_plain_transformer(const Json& config) {
  if (number_of(config, "num_local_experts", 1) != 0) unsupported("a Granite checkpoint with experts");
  const std::vector<std::string> layers = texts_of(config, "layer_types");
  const auto attends = [](const std::string& layer) { return layer == "attention" || layer == "full_attention"; };
  if (layers.empty() || !std::ranges::all_of(layers, attends)) unsupported("a Granite checkpoint with Mamba layers");
  if (text_of(config, "position_embedding_type") != "rope")
    unsupported("a Granite checkpoint without rotary positions");
}

/// The feed-forward block is stored as the one expert that all tokens share, with its gate and its input in one matrix.
void use_shared_expert(Layout& layout, int index) {
  const std::string layer = concat({"layers.", std::to_string(index), "."});
  const auto take = [&](const char* name) { return layout.rules.extract(concat({layer, "mlp.", name})).mapped(); };
  TensorRule gate = take("gate_proj.weight");
  gate.stacked = take("up_proj.weight").name;
  layout.rules[layer + "shared_mlp.input_linear.weight"] = gate;
  layout.rules[layer + "shared_mlp.output_linear.weight"] = take("down_proj.weight");
}

}  // namespace

Layout describe_granite(const Checkpoint& checkpoint, GgufHeader& header) {
  Json config = checkpoint.config();
  describe_scales(config, header);
  if (text_of(config, "model_type") == "granite") return describe_decoder(config, "granite", header);

  require_plain_transformer(config);
  config["intermediate_size"] = dimension(config, "shared_intermediate_size");
  Layout layout = describe_decoder(config, "granite", header);
  const int layers = dimension(config, "num_hidden_layers");
  for (int index = 0; index < layers; ++index) use_shared_expert(layout, index);
  return layout;
}

}  // namespace pipit::importing
