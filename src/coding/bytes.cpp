#include "coding/bytes.h"

#include <algorithm>
#include <cstdint>

#include "base/text.h"

namespace pipit::coding {

std::string to_byte_string(std::string_view bytes) {
  if (is_ascii(bytes)) return std::string(bytes);
  std::string text;
  for (const char byte : bytes) append_character(text, static_cast<unsigned char>(byte));
  return text;
}

std::string from_byte_string(std::string_view text) {
  if (is_ascii(text)) return std::string(text);
  std::string bytes;
  for (size_t at = 0; at < text.size();) bytes += static_cast<char>(next_character(text, at));
  return bytes;
}

std::string fingerprint(std::string_view bytes) {
  // FNV-1a.
  uint64_t hash = 0xCBF29CE484222325U;
  for (const char byte : bytes) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001B3U;
  return concat({std::to_string(bytes.size()), "-", std::to_string(hash)});
}

bool is_ascii(std::string_view bytes) {
  return std::ranges::all_of(bytes, [](char byte) { return static_cast<unsigned char>(byte) < 0x80U; });
}

bool is_utf8(std::string_view bytes) {
  std::string again;
  for (size_t at = 0; at < bytes.size();) append_character(again, next_character(bytes, at));
  return again == bytes;
}

bool is_utf16(std::string_view bytes) { return bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"); }

bool is_binary(std::string_view bytes) { return is_utf16(bytes) || bytes.contains('\0'); }

std::string plain_text(std::string_view bytes) {
  return replace_all(bytes.substr(bytes.starts_with(kBom) ? kBom.size() : 0), "\r\n", "\n");
}

Lines lines_of(std::string_view text) {
  Lines lines = split(text, '\n');
  if (lines.back().empty()) lines.pop_back();
  return lines;
}

std::string text_of_lines(const Lines& lines, size_t first, size_t last) {
  std::string text;
  for (size_t i = first; i < std::min(last, lines.size()); ++i) text.append(lines[i]) += '\n';
  return text;
}

std::string_view indentation(std::string_view line) { return line.substr(0, line.find_first_not_of(" \t")); }

std::string counted(size_t count, std::string_view noun) {
  return concat({std::to_string(count), " ", noun, count == 1 ? "" : "s"});
}

size_t leading_number(std::string_view text) {
  constexpr size_t kMaxDigits = 9;
  size_t number = 0;
  for (const char c : text.substr(0, kMaxDigits)) {
    if (!is_digit(c)) break;
    number = number * 10 + static_cast<size_t>(c - '0');
  }
  return number;
}

}  // namespace pipit::coding
