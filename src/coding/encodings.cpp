#include "coding/encodings.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <optional>

#include "base/text.h"

namespace pipit::coding {
namespace {

constexpr std::string_view kBase64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
constexpr size_t kShortestRun = 6;
/// Encoders wrap their lines at 60, 64 or 76 characters.
constexpr size_t kWrappedLine = 60;

std::optional<uint32_t> hex_at(std::string_view text, size_t at, size_t digits) {
  uint32_t value = 0;
  if (at + digits > text.size()) return {};
  const std::string_view code = text.substr(at, digits);
  const char* end = std::to_address(code.end());
  return std::from_chars(std::to_address(code.begin()), end, value, 16).ptr == end ? std::optional(value)
                                                                                   : std::nullopt;
}

/// `read` adds what stands at a place to the bytes, and returns how much of the text that took.
template <typename Read>
Decoded decode(std::string_view text, Read read) {
  Decoded decoded;
  decoded.places.reserve(text.size() + 1);
  for (size_t at = 0; at < text.size();) {
    const size_t length = read(at, decoded.bytes);
    while (decoded.places.size() < decoded.bytes.size()) decoded.places.push_back(at);
    at += length;
  }
  decoded.places.push_back(text.size());
  return decoded;
}

bool is_high_surrogate(uint32_t unit) { return unit >> 10U == 0x36; }
char32_t from_surrogates(uint32_t high, uint32_t low) { return 0x10000 + ((high & 0x3FFU) << 10U | (low & 0x3FFU)); }

/// Negative for a character that neither alphabet of base64 has. Every byte of every file that is read comes here.
int sextet_of(char c) {
  static constexpr auto kSextets = [] {
    std::array<int16_t, 256> sextets{};
    sextets.fill(-1);
    for (size_t i = 0; i < kBase64.size(); ++i) sextets[static_cast<uint8_t>(kBase64[i])] = static_cast<int16_t>(i);
    sextets['-'] = sextets['+'];
    sextets['_'] = sextets['/'];
    return sextets;
  }();
  return kSextets[static_cast<uint8_t>(c)];
}

std::string from_base64(std::string_view text) {
  std::string bytes;
  uint32_t bits = 0;
  uint32_t count = 0;
  for (const char c : text) {
    if (is_space(c)) continue;
    bits = bits << 6U | static_cast<uint32_t>(sextet_of(c));
    count += 6;
    if (count >= 8) bytes += static_cast<char>(bits >> (count -= 8));
  }
  return bytes;
}

}  // namespace

Decoded without_percent_escapes(std::string_view text, bool has_plus) {
  return decode(text, [&](size_t at, std::string& bytes) -> size_t {
    const auto byte = text[at] == '%' ? hex_at(text, at + 1, 2) : std::nullopt;
    bytes += byte ? static_cast<char>(*byte) : has_plus && text[at] == '+' ? ' ' : text[at];
    return byte ? 3 : 1;
  });
}

Decoded without_backslash_escapes(std::string_view text) {
  return decode(text, [&](size_t at, std::string& bytes) -> size_t {
    const char kind = text[at] == '\\' && at + 1 < text.size() ? text[at + 1] : '\0';
    if (const auto unit = kind == 'u' ? hex_at(text, at + 2, 4) : std::nullopt) {
      const auto low =
          is_high_surrogate(*unit) && text.substr(at + 6).starts_with("\\u") ? hex_at(text, at + 8, 4) : std::nullopt;
      append_character(bytes, low ? from_surrogates(*unit, *low) : *unit);
      return low ? 12 : 6;
    }
    const auto byte = kind == 'x' ? hex_at(text, at + 2, 2) : std::nullopt;
    bytes += byte ? static_cast<char>(*byte) : kind == '\0' ? text[at] : kind == 'n' ? '\n' : kind == 't' ? '\t' : kind;
    return byte ? 4 : kind == '\0' ? 1 : 2;
  });
}

std::string from_utf16(std::string_view bytes) {
  const size_t high = bytes.starts_with('\xFF') ? 1 : 0;
  const auto unit_at = [&](size_t at) {
    return uint32_t{static_cast<uint8_t>(bytes[at + high])} << 8U | static_cast<uint8_t>(bytes[at + 1 - high]);
  };
  std::string text;
  for (size_t at = 2; at + 1 < bytes.size(); at += 2) {
    const bool is_pair = is_high_surrogate(unit_at(at)) && at + 3 < bytes.size();
    append_character(text, is_pair ? from_surrogates(unit_at(at), unit_at(at + 2)) : unit_at(at));
    at += is_pair ? 2 : 0;
  }
  return text;
}

std::vector<Base64Run> base64_runs(std::string_view text) {
  std::vector<Base64Run> runs;
  const auto is_code = [&](size_t at) { return at < text.size() && sextet_of(text[at]) >= 0; };
  for (size_t start = 0, end = 0; start < text.size(); start = end + 1) {
    for (size_t line = end = start;; line = end) {
      while (is_code(end)) ++end;
      const size_t next = end + (text.substr(end).starts_with("\r\n") ? 2 : text.substr(end).starts_with('\n') ? 1 : 0);
      if (end - line < kWrappedLine || !is_code(next)) break;
      end = next;
    }
    if (end - start < kShortestRun) continue;
    Base64Run& run = runs.emplace_back(Base64Run{start, end});
    for (size_t skipped = 0; skipped < 4; ++skipped)
      run.readings += from_base64(text.substr(start + skipped, end - start - skipped));
  }
  return runs;
}

}  // namespace pipit::coding
