#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace pipit::coding {

// A file's bytes are held in a std::string, whatever their encoding.

inline constexpr std::string_view kBom = "\xEF\xBB\xBF";

/// Bytes cross in JSON as one character each: bindings/coding/bytes.ts is the other side.
std::string to_byte_string(std::string_view bytes);
std::string from_byte_string(std::string_view text);

/// Tells one content from another. It is not meant to withstand forgery.
std::string fingerprint(std::string_view bytes);

bool is_ascii(std::string_view bytes);
bool is_utf8(std::string_view bytes);
bool is_utf16(std::string_view bytes);
bool is_binary(std::string_view bytes);

/// What a model is shown of a file: no BOM, and "\n" for every "\r\n".
std::string plain_text(std::string_view bytes);

using Lines = std::vector<std::string_view>;

/// The lines of plain text, without their ends. A final newline does not begin another.
Lines lines_of(std::string_view text);
/// Lines `first` up to but not including `last`, counted from zero, each with its newline.
std::string text_of_lines(const Lines& lines, size_t first, size_t last);
std::string_view indentation(std::string_view line);

/// "1 line", "2 lines".
std::string counted(size_t count, std::string_view noun);
/// The number that `text` starts with, or zero.
size_t leading_number(std::string_view text);

}  // namespace pipit::coding
