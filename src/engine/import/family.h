#pragma once

#include <map>
#include <string>
#include <vector>

#include "engine/import/checkpoint.h"
#include "engine/import/gguf_header.h"

namespace pipit::importing {

/// What becomes of one tensor of a checkpoint.
struct TensorRule {
  /// Its name in llama.cpp.
  std::string name;
  int rows = 0;
  /// 0 for a vector.
  int columns = 0;
  bool required = true;
  /// Vectors are never quantised, nor are matrices with this set.
  bool keep_exact = false;
  /// Set for queries and keys. transformers rotates row i of a head with row i + half; llama.cpp rotates neighbours.
  int rotary_head = 0;
  /// Set when the checkpoint stores a second matrix of the same shape under this one: that matrix's name.
  std::string stacked;
};

/// The tensors that a checkpoint's architecture has.
struct Layout {
  /// By name in the checkpoint, less `prefix`.
  std::map<std::string, TensorRule> rules;
  /// What a class with a head puts before the names of its base model's tensors.
  std::string prefix;
  /// Tensors with one of these in their name play no part in inference.
  std::vector<std::string> unused;
  /// Llama 3's divisors of the rotary frequencies, which GGUF stores as a tensor.
  std::vector<float> rope_factors;

  /// Adds a linear layer or a norm: "<source>.weight" as `weight` describes it, and perhaps "<source>.bias".
  void add(const std::string& source, const TensorRule& weight, bool has_bias = false);
};

/// Writes an architecture's settings to the header. Refuses settings that llama.cpp would not compute the same way.
using Family = Layout (*)(const Checkpoint&, GgufHeader&);

Layout describe_llama(const Checkpoint& checkpoint, GgufHeader& header);
Layout describe_granite(const Checkpoint& checkpoint, GgufHeader& header);
Layout describe_bert(const Checkpoint& checkpoint, GgufHeader& header);

/// Llama's settings and tensors, for llama.cpp's `architecture`, which is built as Llama is.
Layout describe_decoder(const Json& config, const std::string& architecture, GgufHeader& header);

/// Refuses any other architecture by name.
Family family_of(const Json& config);

/// The sizes that every family has.
struct Shape {
  int layers, width, inner_width, heads, vocabulary;
};

Shape describe_shape(const Json& config, const std::string& architecture, GgufHeader& header);

/// Refuses a config whose `key` is set to anything but one of `accepted`, which are JSON texts.
void require_setting(const Json& config, std::string_view key, std::initializer_list<std::string_view> accepted);

}  // namespace pipit::importing
