#include "engine/import/conversion.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "engine/import/family.h"
#include "engine/import/safetensors.h"
#include "engine/import/tokenizer.h"

namespace pipit::importing {
namespace {

constexpr uint64_t kPieceBytes = 1 << 20;

struct Quantization {
  std::string_view name;
  ggml_type type;
  llama_ftype file_type;
};

const Quantization& quantization_named(std::string_view name) {
  static constexpr Quantization kKnown[] = {{"Q8_0", GGML_TYPE_Q8_0, LLAMA_FTYPE_MOSTLY_Q8_0},
                                            {"Q4_0", GGML_TYPE_Q4_0, LLAMA_FTYPE_MOSTLY_Q4_0},
                                            {"F16", GGML_TYPE_F16, LLAMA_FTYPE_MOSTLY_F16}};
  const auto* found = std::ranges::find(kKnown, name, &Quantization::name);
  if (found != std::end(kKnown)) return *found;
  fail("invalid-option", concat({"A checkpoint is imported as Q8_0, Q4_0 or F16, not as ", name, "."}));
}

ggml_type stored_type(const StoredTensor& tensor) {
  if (tensor.type == "BF16") return GGML_TYPE_BF16;
  if (tensor.type == "F16") return GGML_TYPE_F16;
  if (tensor.type == "F32") return GGML_TYPE_F32;
  unsupported(concat({"weights of the type ", abbreviate(tensor.type, 20), ", as in ", tensor.name}));
}

ggml_type target_type(const TensorRule& rule, ggml_type matrix_type) {
  if (rule.columns == 0 || rule.keep_exact) return GGML_TYPE_F32;
  if (rule.columns % ggml_blck_size(matrix_type) != 0) return GGML_TYPE_F16;
  // Small models lose most where tokens go in and out, so those two tables keep 8 bits.
  const bool holds_tokens = rule.name == "token_embd.weight" || rule.name == "output.weight";
  return holds_tokens && matrix_type == GGML_TYPE_Q4_0 ? GGML_TYPE_Q8_0 : matrix_type;
}

void require_shape(const StoredTensor& tensor, const TensorRule& rule, uint64_t row_bytes) {
  const int rows = rule.stacked.empty() ? rule.rows : 2 * rule.rows;
  std::vector<int64_t> shape{rows};
  if (rule.columns != 0) shape.push_back(rule.columns);
  if (tensor.shape != shape) damaged(concat({tensor.name, " does not have the shape that config.json gives it"}));
  if (tensor.bytes != row_bytes * rows) damaged(concat({tensor.name, " does not have the size of its shape"}));
}

/// Finds a tensor's rule and takes it out of the layout, so that what is left at the end is missing.
std::optional<TensorRule> take_rule(Layout& layout, const std::string& stored_name) {
  std::string name = stored_name.substr(stored_name.starts_with(layout.prefix) ? layout.prefix.size() : 0);
  // The first BERT checkpoints have TensorFlow's names.
  name = replace_all(replace_all(name, "LayerNorm.gamma", "LayerNorm.weight"), "LayerNorm.beta", "LayerNorm.bias");
  if (auto found = layout.rules.extract(name)) return std::move(found.mapped());
  if (std::ranges::any_of(layout.unused, [&](const std::string& part) { return name.contains(part); })) return {};
  unsupported(concat({"the tensor ", abbreviate(stored_name, 100), ", for which this architecture has no place"}));
}

/// Lists the factors as the first tensor, and returns its data.
std::string add_rope_factors(const std::vector<float>& factors, GgufHeader& header) {
  if (factors.empty()) return {};
  header.add_tensor("rope_freqs.weight", GGML_TYPE_F32, 1, std::ssize(factors));
  std::string data(reinterpret_cast<const char*>(factors.data()), factors.size() * sizeof(float));
  GgufHeader::pad(data, data.size());
  return data;
}

}  // namespace

Conversion::Conversion(const Checkpoint& checkpoint, const std::string& name, std::string_view quantization)
    : matrix_type_(quantization_named(quantization).type) {
  GgufHeader header;
  Layout layout = family_of(checkpoint.config())(checkpoint, header);
  header.set_text("general.name", name);
  header.set_count("general.file_type", quantization_named(quantization).file_type);
  header.set_count("general.quantization_version", GGML_QNT_VERSION);
  const std::string first_tensor = add_rope_factors(layout.rope_factors, header);

  const std::vector<std::string> files = checkpoint.weight_files();
  for (size_t file = 0; file < files.size(); ++file) {
    const uint64_t size = checkpoint.size(files[file]);
    const std::vector<StoredTensor> tensors = read_safetensors(files[file], checkpoint.bytes(files[file]), size);
    skip(file, tensors.empty() ? size : tensors.front().offset);
    for (const StoredTensor& tensor : tensors) {
      if (const auto rule = take_rule(layout, tensor.name)) {
        keep(file, tensor, *rule, header);
      } else {
        skip(file, tensor.bytes);
      }
    }
  }
  for (const auto& [source, rule] : layout.rules) {
    if (rule.required) damaged(concat({"the tensor ", source, " is missing"}));
  }
  describe_tokenizer(checkpoint, header);
  header_ = header.bytes() + first_tensor;
}

void Conversion::keep(size_t file, const StoredTensor& tensor, const TensorRule& rule, GgufHeader& header) {
  // A vector is converted as rows of one value, so that a bias is reordered as its matrix is.
  const RowFormat format{stored_type(tensor), target_type(rule, matrix_type_), std::max(rule.columns, 1),
                         rule.rotary_head};
  const uint64_t row_bytes = ggml_row_size(format.from, format.columns);
  require_shape(tensor, rule, row_bytes);
  const int64_t rows = rule.rows;
  const uint64_t bytes = row_bytes * rows;
  const uint64_t unit = row_bytes * std::max(rule.rotary_head, 1);
  const uint64_t step = unit * std::max<uint64_t>(kPieceBytes / unit, 1);
  for (const std::string& name : {rule.name, rule.stacked}) {
    if (name.empty()) continue;
    header.add_tensor(name, format.to, rule.columns == 0 ? 1 : rows, rule.columns == 0 ? rows : rule.columns);
    for (uint64_t done = 0; done < bytes; done += step) {
      pieces_.push_back({file, static_cast<size_t>(std::min(step, bytes - done)), true, format});
    }
    pieces_.back().completes = rows * ggml_row_size(format.to, format.columns);
  }
}

void Conversion::skip(size_t file, uint64_t bytes) {
  if (bytes > kMaxModelBytes) unsupported("an unused tensor of over 4 GiB");
  for (uint64_t done = 0; done < bytes; done += kPieceBytes) {
    pieces_.push_back({file, static_cast<size_t>(std::min(kPieceBytes, bytes - done))});
  }
}

void Conversion::convert(size_t piece, std::string_view bytes, std::string& output) const {
  const Piece& planned = pieces_.at(piece);
  if (bytes.size() != planned.bytes) damaged("a weights file ends early");
  if (!planned.kept) return output.clear();
  convert_rows(planned.format, bytes, output);
  GgufHeader::pad(output, planned.completes);
}

}  // namespace pipit::importing
