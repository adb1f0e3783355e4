#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "language/unicode.h"

namespace pipit::coding {

using Names = std::set<std::string, std::less<>>;

bool is_name_character(char c);

/// The ASCII identifiers in a text, in order, as views of it.
std::vector<std::string_view> names_in(std::string_view text);
Names name_set(std::string_view text);
/// Whether `part` is in `text` and is not just a piece of a longer identifier.
bool has_name(std::string_view text, std::string_view part);
/// Whether a name could only be code, as `total_price` and `totalPrice` could, and `total` could not.
bool is_code_like(std::string_view name);
/// The lower-case stems of the words in a text, with identifiers taken apart: `parseLines` gives "pars" and "line".
Names stems_in(std::string_view text);
/// Whether a stem is in too many tasks to say where one's work lies.
bool is_common_stem(std::string_view stem);

// A list is one string with "|" between its items, which keeps tables of words short.

bool is_listed(std::string_view list, std::string_view item, char separator = '|');
bool starts_with_any(std::string_view text, std::string_view list);
bool contains_any(std::string_view text, std::string_view list);

}  // namespace pipit::coding
