#include "memory/bytes.h"

#include <bit>
#include <cstring>

#include "base/error.h"

namespace pipit::memory {

uint64_t hash_bytes(std::string_view bytes, uint64_t seed) {
  constexpr uint64_t kOdd = 0x9E3779B97F4A7C15;
  uint64_t hash = (seed + bytes.size() + 1) * kOdd;
  const auto mix = [&](uint64_t word) { hash = (std::rotl(hash, 29) ^ word) * kOdd; };
  size_t i = 0;
  for (uint64_t word = 0; i + sizeof word <= bytes.size(); i += sizeof word) {
    std::memcpy(&word, bytes.data() + i, sizeof word);
    mix(word);
  }
  uint64_t last = 0;
  for (; i < bytes.size(); ++i) last = last << 8U | static_cast<unsigned char>(bytes[i]);
  mix(last);
  mix(0);
  return hash ^ hash >> 32U;
}

void damaged(std::string_view cause) { fail("store-damaged", cause); }

void Writer::text(std::string_view value) {
  count(value.size());
  bytes.append(value);
}

void Writer::raw(const void* from, size_t size) {
  if (size > 0) bytes.append(static_cast<const char*>(from), size);
}

size_t Reader::count(size_t item_size) {
  const auto value = get<uint32_t>();
  if (value > rest_.size() / item_size) damaged("a record is cut short");
  return value;
}

void Reader::raw(void* to, size_t size) {
  if (size > 0) std::memcpy(to, take(size).data(), size);
}

std::string_view Reader::take(size_t size) {
  if (size > rest_.size()) damaged("a record is cut short");
  const std::string_view taken = rest_.substr(0, size);
  rest_.remove_prefix(size);
  return taken;
}

}  // namespace pipit::memory
