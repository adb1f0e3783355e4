#pragma once

#include <string>
#include <string_view>

#include "base/json.h"
#include "base/view.h"

namespace pipit {

/// A set of JSON Schema's types.
using Types = unsigned;

inline constexpr Types kStringType = 1;
inline constexpr Types kIntegerType = 2;
/// Numbers that are not whole.
inline constexpr Types kFractionType = 4;
inline constexpr Types kNumberType = kIntegerType | kFractionType;
inline constexpr Types kBooleanType = 8;
inline constexpr Types kArrayType = 16;
inline constexpr Types kObjectType = 32;
inline constexpr Types kNullType = 64;
inline constexpr Types kAnyType = 127;

Types type_of(const Json& value);
/// The type that a name in `type` stands for, or none.
Types type_named(const Json& name);
/// What a schema's own `type` and `nullable` allow.
Types declared_types(const Json& node);
/// Such as "an integer or null".
std::string describe_types(Types types);

inline const std::string& as_text(const Json& value) { return value.get_ref<const std::string&>(); }
/// An object's members or an array's items, and none for any other value.
const Json::object_t& members_of(const Json& value);
/// Unlike `member`, this tells null from absent.
const Json* find_member(const Json& object, std::string_view key);
bool lists_text(const Json& list, std::string_view text);

/// Text that is equal for equal values: members in any order, and 1 as 1.0.
std::string canonical(const Json& value);
bool same_value(const Json& a, const Json& b);
/// Roughly the work of copying a value: one for each part, and more for long strings.
size_t weight(const Json& value);

/// A value, or a name in quotes, short enough for a message.
std::string show(const Json& value);
std::string quote(std::string_view name);
/// Whether two names differ only in letter case, spaces, `_` and `-`.
bool same_name(std::string_view a, std::string_view b);
/// The first few of `parts` with commas, and how many more there are.
std::string list_some(std::vector<std::string> parts);

}  // namespace pipit
