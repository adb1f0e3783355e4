#pragma once

#include <concepts>

#include "base/json.h"

// The members of the structs in src/effects, which the core writes for the host. Each is made only from a value of its
// type and has no default, so an effect with a wrong or a missing member does not compile.
namespace pipit::effects {

struct Field {
  explicit Field(Json json);
  Field(const Field& other);
  Field(Field&& other) noexcept;
  Field& operator=(Field other);
  ~Field();

  Json encode() &&;

  Json json;
};

struct Text : Field {
  Text(std::string_view text);
  Text(std::string text);
  Text(const char* text);
};

struct Texts : Field {
  Texts(const std::vector<std::string>& texts);
};

struct Number : Field {
  Number(int number);
  Number(size_t number);
  Number(double number);
};

struct Flag : Field {
  Flag(std::same_as<bool> auto flag) : Field(flag) {}
};

/// A typed array. It must be the member `bytes` of an effect's input, and crosses beside the JSON.
struct Bytes : Field {
  Bytes(std::string_view bytes);
  Bytes(const std::string& bytes) : Bytes(std::string_view(bytes)) {}
};

/// JSON whose shape is the app's or a server's.
struct Any : Field {
  Any(Json json) : Field(std::move(json)) {}
};

template <typename Item>
struct ListOf : Field {
  ListOf() : Field(Json::value_t::array) {}
  void push_back(Item item) { json.push_back(std::move(item).encode()); }
};

template <typename T>
void put(Object& object, std::string_view key, T& value) {
  object.set(key, std::move(value).encode());
}

template <typename T>
void put(Object& object, std::string_view key, std::optional<T>& value) {
  if (value) put(object, key, *value);
}

template <typename T>
void put_or_null(Object& object, std::string_view key, std::optional<T>& value) {
  object.set(key, value ? std::move(*value).encode() : Json());
}

/// For an optional member.
std::optional<Text> unless_empty(std::string_view text);
std::optional<Texts> unless_empty(const std::vector<std::string>& texts);

}  // namespace pipit::effects
