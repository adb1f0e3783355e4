#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace pipit::memory {

/// A fast 64-bit hash. A change within any eight aligned bytes always changes it. Stores depend on its exact values.
uint64_t hash_bytes(std::string_view bytes, uint64_t seed = 0);

/// Throws "store-damaged".
[[noreturn]] void damaged(std::string_view cause);

/// Writes numbers as they lie in memory, which in WebAssembly is little-endian.
class Writer {
 public:
  template <typename T>
  void put(T value) {
    raw(&value, sizeof value);
  }
  void count(size_t value) { put(static_cast<uint32_t>(value)); }
  void text(std::string_view value);
  template <typename T>
  void list(const std::vector<T>& values) {
    count(values.size());
    raw(values.data(), values.size() * sizeof(T));
  }
  void raw(const void* from, size_t size);

  std::string bytes;
};

/// Reads what `Writer` wrote. Reading past the end throws "store-damaged".
class Reader {
 public:
  explicit Reader(std::string_view bytes) : rest_(bytes) {}

  template <typename T>
  T get() {
    T value;
    raw(&value, sizeof value);
    return value;
  }
  /// How many items follow, each of at least `item_size` bytes.
  size_t count(size_t item_size = 1);
  std::string_view text() { return take(count()); }
  template <typename T>
  std::vector<T> list() {
    std::vector<T> values(count(sizeof(T)));
    raw(values.data(), values.size() * sizeof(T));
    return values;
  }
  void raw(void* to, size_t size);
  std::string_view take(size_t size);
  bool done() const { return rest_.empty(); }

 private:
  std::string_view rest_;
};

}  // namespace pipit::memory
