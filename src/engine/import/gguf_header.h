#pragma once

#include <ggml-cpp.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace pipit::importing {

/// WebAssembly's memory ends here, so no larger model can run.
inline constexpr uint64_t kMaxModelBytes = uint64_t{4} << 30;

/// The start of a GGUF file: its metadata, then the list of its tensors.
class GgufHeader {
 public:
  void set_text(const std::string& key, const std::string& value);
  void set_count(const std::string& key, uint32_t value);
  void set_number(const std::string& key, double value);
  void set_flag(const std::string& key, bool value);
  void set_texts(const std::string& key, const std::vector<std::string>& values);
  void set_array(const std::string& key, gguf_type type, const void* values, size_t count);

  /// The tensors' data must follow the header in this order, each one padded by `pad`.
  void add_tensor(const std::string& name, ggml_type type, int64_t rows, int64_t columns);
  std::string bytes() const;

  /// Appends the zeros that end a tensor of `tensor_bytes`.
  static void pad(std::string& output, uint64_t tensor_bytes);

 private:
  gguf_context_ptr context_{gguf_init_empty()};
  uint64_t data_bytes_ = 0;
};

/// How long a GGUF file must be to hold every tensor that its header lists, or 0 when `start` is no such header.
uint64_t complete_gguf_size(std::string_view start);

}  // namespace pipit::importing
