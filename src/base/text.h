#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace pipit {

// Text is UTF-8. Letter case and white space are ASCII's unless a comment says otherwise.

inline bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
inline bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
inline char to_lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }
inline bool is_continuation_byte(char c) { return (static_cast<unsigned char>(c) & 0xC0U) == 0x80U; }

/// Joins text. It is one call where a chain of `+` is many, which keeps the module small.
std::string concat(std::initializer_list<std::string_view> parts);
std::string join(const std::vector<std::string>& parts, std::string_view separator);
std::vector<std::string_view> split(std::string_view text, char separator);
std::string_view trim(std::string_view text);
std::string to_lower(std::string_view text);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);

/// The longest start of `text`, of at most `bytes`, that ends between characters.
std::string_view head(std::string_view text, size_t bytes);
/// The longest end of `text`, of at most `bytes`, that starts between characters.
std::string_view tail(std::string_view text, size_t bytes);
/// `text`, or its head and "..." when it is longer than `bytes`.
std::string abbreviate(std::string_view text, size_t bytes);

/// Reads the character at `position` and moves past it. A malformed byte reads as U+FFFD.
char32_t next_character(std::string_view text, size_t& position);
void append_character(std::string& text, char32_t character);

}  // namespace pipit
