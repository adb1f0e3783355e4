#pragma once

#include "base/json.h"

namespace pipit {

/// Each is empty when the value is of another type.
const std::string& text_in(const Json& value);
const Json::array_t& items_of(const Json& value);
/// Null when there is no such item.
const Json& item_of(const Json& list, size_t index);
/// The nearest that an int can hold.
int to_int(double number);

}  // namespace pipit

// The bases of the structs in src/effects through which the core reads what the host gave. A member that is absent, or
// of another type, reads as empty, zero or false.
namespace pipit::given {

/// The JSON must outlive it.
template <typename Self>
class View {
 public:
  explicit View(const Json& json [[clang::lifetimebound]]) : json_(&json) {}

  const Json& json() const { return *json_; }
  /// Whether there is anything.
  explicit operator bool() const { return !json_->is_null(); }
  /// Lets the `->` of an outcome end here.
  const Self* operator->() const { return static_cast<const Self*>(this); }

 private:
  const Json* json_;
};

/// JSON whose shape is not declared.
struct Any : View<Any> {
  using View::View;
};

/// A string, or the bytes of a typed array.
struct Text : View<Text> {
  using View::View;
  const std::string& text() const { return text_in(json()); }
};

template <typename Item>
struct ListOf : View<ListOf<Item>> {
  struct Iterator {
    Item operator*() const { return Item(*place); }
    void operator++() { ++place; }
    bool operator==(const Iterator&) const = default;

    const Json* place;
  };

  using View<ListOf>::View;
  size_t size() const { return items_of(this->json()).size(); }
  bool empty() const { return size() == 0; }
  Item operator[](size_t index) const { return Item(item_of(this->json(), index)); }
  Iterator begin() const { return {items_of(this->json()).data()}; }
  Iterator end() const { return {begin().place + size()}; }
};

/// An app's option, which the core checks. An error calls it by its name.
struct Unchecked {
  std::string_view name;
  const Json& value;
};

}  // namespace pipit::given
