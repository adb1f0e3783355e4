#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pipit {

/// Objects keep their order, so that prompts and grammars list properties as their author did.
using Json = nlohmann::ordered_json;

/// Deeper JSON is refused: copying, comparing and writing a value all recurse.
inline constexpr int kMaxJsonDepth = 128;

// These functions are compiled once. Calling nlohmann's templates in their place, brace lists above all,
// costs seconds of build time in each file and kilobytes in the module.

/// Strict JSON, or nothing when the text is malformed or too deep.
std::optional<Json> parse_json(std::string_view text);

/// Compact JSON. Bytes that are not UTF-8 become U+FFFD.
std::string dump(const Json& value);

/// A member of an object, or null when it is absent or `object` is something else.
const Json& member(const Json& object, std::string_view key);

// Each reads a member, and gives the fallback when it is absent or of another type.
const std::string& text_of(const Json& object, std::string_view key);
bool flag_of(const Json& object, std::string_view key, bool fallback = false);
double number_of(const Json& object, std::string_view key, double fallback = 0);
int int_of(const Json& object, std::string_view key, int fallback = 0);
std::vector<std::string> texts_of(const Json& object, std::string_view key);

Json text_array(const std::vector<std::string>& texts);

/// Builds an object: `Json reply = Object().set("type", "done").set("ok", true);`
class Object {
 public:
  Object();
  ~Object();
  Object& set(std::string_view key, Json value);
  Object& set(std::string_view key, std::string_view value);
  Object& set(std::string_view key, const std::string& value);
  Object& set(std::string_view key, const char* value);
  Object& set(std::string_view key, bool value);
  Object& set(std::string_view key, int value);
  Object& set(std::string_view key, size_t value);
  Object& set(std::string_view key, double value);
  Object& set(std::string_view key, Object& value);
  Object& set(std::string_view key, const std::vector<std::string>& values);
  /// Moves the object out, leaving this builder empty.
  Json take();
  operator Json() { return take(); }

 private:
  Json json_;
};

}  // namespace pipit
