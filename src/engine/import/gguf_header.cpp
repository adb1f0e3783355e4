#include "engine/import/gguf_header.h"

#include <algorithm>

#include "base/error.h"

namespace pipit::importing {

void GgufHeader::set_text(const std::string& key, const std::string& value) {
  gguf_set_val_str(context_.get(), key.c_str(), value.c_str());
}

void GgufHeader::set_count(const std::string& key, uint32_t value) {
  gguf_set_val_u32(context_.get(), key.c_str(), value);
}

void GgufHeader::set_number(const std::string& key, double value) {
  gguf_set_val_f32(context_.get(), key.c_str(), static_cast<float>(value));
}

void GgufHeader::set_flag(const std::string& key, bool value) { gguf_set_val_bool(context_.get(), key.c_str(), value); }

void GgufHeader::set_texts(const std::string& key, const std::vector<std::string>& values) {
  std::vector<const char*> pointers(values.size());
  std::ranges::transform(values, pointers.begin(), [](const std::string& value) { return value.c_str(); });
  gguf_set_arr_str(context_.get(), key.c_str(), pointers.data(), pointers.size());
}

void GgufHeader::set_array(const std::string& key, gguf_type type, const void* values, size_t count) {
  gguf_set_arr_data(context_.get(), key.c_str(), type, values, count);
}

void GgufHeader::add_tensor(const std::string& name, ggml_type type, int64_t rows, int64_t columns) {
  // Counted here first, because ggml's 32-bit sizes would wrap.
  data_bytes_ += static_cast<uint64_t>(rows) * ggml_row_size(type, columns) + GGUF_DEFAULT_ALIGNMENT;
  if (data_bytes_ >= kMaxModelBytes) {
    fail("limit",
         R"(The model would take over 4 GiB, more than WebAssembly can hold. Use a smaller model, or "Q4_0".)");
  }
  const ggml_context_ptr scratch(ggml_init({.mem_size = ggml_tensor_overhead(), .no_alloc = true}));
  gguf_add_tensor(context_.get(), ggml_set_name(ggml_new_tensor_2d(scratch.get(), type, columns, rows), name.c_str()));
}

std::string GgufHeader::bytes() const {
  std::string bytes(gguf_get_meta_size(context_.get()), '\0');
  gguf_get_meta_data(context_.get(), bytes.data());
  return bytes;
}

void GgufHeader::pad(std::string& output, uint64_t tensor_bytes) {
  output.append(-tensor_bytes % GGUF_DEFAULT_ALIGNMENT, '\0');
}

uint64_t complete_gguf_size(std::string_view start) {
  const gguf_context_ptr file(gguf_init_from_buffer(start.data(), start.size(), {.no_alloc = true}));
  if (!file) return 0;
  const int64_t last = gguf_get_n_tensors(file.get()) - 1;
  if (last < 0) return 0;
  return uint64_t{gguf_get_data_offset(file.get())} + gguf_get_tensor_offset(file.get(), last) +
         gguf_get_tensor_size(file.get(), last);
}

}  // namespace pipit::importing
