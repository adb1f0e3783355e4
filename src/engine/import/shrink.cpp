#include "engine/import/shrink.h"

#include <ggml-cpp.h>

#include <algorithm>
#include <numeric>
#include <set>
#include <vector>

#include "base/error.h"
#include "base/text.h"
#include "engine/import/conversion.h"
#include "engine/import/gguf_header.h"

namespace pipit::importing {
namespace {

using Rows = std::vector<uint32_t>;

constexpr const char* kTokens = "tokenizer.ggml.tokens";
constexpr std::string_view kWordStart = "▁";

/// Latin, Cyrillic and Han, with punctuation, symbols and emoji.
constexpr std::pair<char32_t, char32_t> kReadersScripts[] = {{0, 0x36F},       {0x400, 0x45F},   {0x2000, 0x303F},
                                                             {0x3400, 0x9FFF}, {0xFE00, 0xFFFF}, {0x1F000, 0x1FAFF}};

/// Zero for the readers' scripts. Most others lie within one page of 256 characters, but Hangul fills many.
char32_t script_of(char32_t c) {
  if (std::ranges::any_of(kReadersScripts, [&](auto range) { return c >= range.first && c <= range.second; })) return 0;
  return (c >= 0xAC00 && c <= 0xD7AF ? 0xAC00 : c) >> 8U;
}

std::vector<char32_t> scripts_in(std::string_view text) {
  std::vector<char32_t> scripts;
  for (size_t at = 0; at < text.size();) scripts.push_back(script_of(next_character(text, at)));
  return scripts;
}

bool has_text(const gguf_context& file, const char* key, std::string_view text) {
  const int64_t id = gguf_find_key(&file, key);
  return id >= 0 && gguf_get_kv_type(&file, id) == GGUF_TYPE_STRING && gguf_get_val_str(&file, id) == text;
}

/// The index of an array with `count` items of this type, or -1.
int64_t find_array(const gguf_context& file, const char* key, gguf_type type, size_t count) {
  const int64_t id = gguf_find_key(&file, key);
  const bool is_array = id >= 0 && gguf_get_kv_type(&file, id) == GGUF_TYPE_ARRAY;
  return is_array && gguf_get_arr_type(&file, id) == type && gguf_get_arr_n(&file, id) == count ? id : -1;
}

Rows all_rows(int64_t count) {
  Rows rows(count);
  std::iota(rows.begin(), rows.end(), 0);
  return rows;
}

/// Gives `header` the tokens that are worth keeping, and returns their rows.
Rows prune_vocabulary(const gguf_context& file, int64_t count, std::string_view own_text, gguf_context& header) {
  Rows rows = all_rows(count);
  const int64_t tokens = find_array(file, kTokens, GGUF_TYPE_STRING, count);
  if (tokens < 0 || !has_text(file, "tokenizer.ggml.model", "t5")) return rows;

  std::set<char32_t> used = {0};
  for (const char32_t script : scripts_in(own_text)) used.insert(script);
  std::erase_if(rows, [&](uint32_t row) {
    const std::string_view token = gguf_get_arr_str(&file, tokens, row);
    const std::vector<char32_t> scripts =
        scripts_in(token.substr(token.starts_with(kWordStart) ? kWordStart.size() : 0));
    return scripts.size() > 1 && !std::ranges::all_of(scripts, [&](char32_t it) { return used.contains(it); });
  });

  std::vector<const char*> texts;
  for (const uint32_t row : rows) texts.push_back(gguf_get_arr_str(&file, tokens, row));
  gguf_set_arr_str(&header, kTokens, texts.data(), texts.size());
  for (const auto& [key, type] : {std::pair("tokenizer.ggml.scores", GGUF_TYPE_FLOAT32),
                                  std::pair("tokenizer.ggml.token_type", GGUF_TYPE_INT32)}) {
    const int64_t id = find_array(file, key, type, count);
    if (id < 0) continue;
    std::string kept;
    for (const uint32_t row : rows) kept.append(static_cast<const char*>(gguf_get_arr_data(&file, id)) + 4 * row, 4);
    gguf_set_arr_data(&header, key, type, kept.data(), rows.size());
  }
  for (int64_t id = 0; id < gguf_get_n_kv(&file); ++id) {
    const char* key = gguf_get_key(&file, id);
    if (!std::string_view(key).ends_with("_token_id") || gguf_get_kv_type(&file, id) != GGUF_TYPE_UINT32) continue;
    gguf_set_val_u32(&header, key, std::ranges::lower_bound(rows, gguf_get_val_u32(&file, id)) - rows.begin());
  }
  return rows;
}

/// The two tables are only looked up, so their type costs no speed.
ggml_type smaller_type(const ggml_tensor& tensor) {
  const std::string_view name = ggml_get_name(&tensor);
  const ggml_type wanted = name == "token_embd.weight"      ? GGML_TYPE_IQ4_NL
                           : name == "position_embd.weight" ? GGML_TYPE_F16
                                                            : tensor.type;
  const bool is_readable = tensor.type == GGML_TYPE_F32 || ggml_get_type_traits(tensor.type)->to_float != nullptr;
  const bool fits = is_readable && tensor.ne[0] % ggml_blck_size(wanted) == 0;
  return fits && ggml_row_size(wanted, tensor.ne[0]) < tensor.nb[1] ? wanted : tensor.type;
}

void append_rows(const ggml_tensor& tensor, const char* data, const Rows& rows, ggml_type type, std::string& output) {
  std::vector<float> values(tensor.ne[0]);
  const size_t row_bytes = ggml_row_size(type, tensor.ne[0]);
  for (const uint32_t row : rows) {
    const char* stored = data + row * tensor.nb[1];
    if (type == tensor.type) {
      output.append(stored, row_bytes);
      continue;
    }
    widen(tensor.type, stored, values);
    output.resize(output.size() + row_bytes);
    ggml_quantize_chunk(type, values.data(), &output[output.size() - row_bytes], 0, 1, tensor.ne[0], nullptr);
  }
  GgufHeader::pad(output, rows.size() * row_bytes);
}

}  // namespace

std::string shrink_embedder(std::string_view gguf, std::string_view own_text) {
  const uint64_t needed = complete_gguf_size(gguf);
  if (needed == 0 || needed > gguf.size()) fail("invalid-model", "The embedder is not a whole GGUF file.");
  ggml_context* listed = nullptr;
  const gguf_context_ptr file(gguf_init_from_buffer(gguf.data(), gguf.size(), {.no_alloc = true, .ctx = &listed}));
  const ggml_context_ptr tensors(listed);
  const ggml_tensor* vocabulary = file ? ggml_get_tensor(listed, "token_embd.weight") : nullptr;
  if (vocabulary == nullptr || !has_text(*file, "general.architecture", "bert")) return std::string(gguf);

  const gguf_context_ptr header(gguf_init_empty());
  gguf_set_kv(header.get(), file.get());
  gguf_remove_key(header.get(), GGUF_KEY_GENERAL_ALIGNMENT);
  const Rows tokens = prune_vocabulary(*file, vocabulary->ne[1], own_text, *header);
  std::string data;
  for (int64_t id = 0; id < gguf_get_n_tensors(file.get()); ++id) {
    const ggml_tensor& tensor = *ggml_get_tensor(listed, gguf_get_tensor_name(file.get(), id));
    const Rows rows = &tensor == vocabulary ? tokens : all_rows(ggml_nrows(&tensor));
    const ggml_type type = smaller_type(tensor);
    const int64_t shape[] = {tensor.ne[0], &tensor == vocabulary ? std::ssize(rows) : tensor.ne[1], tensor.ne[2]};
    const ggml_context_ptr scratch(ggml_init({.mem_size = ggml_tensor_overhead(), .no_alloc = true}));
    gguf_add_tensor(header.get(), ggml_set_name(ggml_new_tensor(scratch.get(), type, 3, shape), tensor.name));
    append_rows(tensor, &gguf[gguf_get_data_offset(file.get()) + gguf_get_tensor_offset(file.get(), id)], rows, type,
                data);
  }
  std::string start(gguf_get_meta_size(header.get()), '\0');
  gguf_get_meta_data(header.get(), start.data());
  return start + data;
}

}  // namespace pipit::importing
