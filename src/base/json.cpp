#include "base/json.h"

#include <algorithm>
#include <limits>
#include <map>

#include "base/json_fault.h"

namespace pipit {
namespace {

bool is_too_deep(std::string_view text) {
  int depth = 0;
  bool in_string = false;
  for (size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '"') {
      in_string = !in_string;
    } else if (in_string) {
      i += c == '\\' ? 1 : 0;
    } else if (c == '[' || c == '{') {
      if (++depth > kMaxJsonDepth) return true;
    } else if (c == ']' || c == '}') {
      --depth;
    }
  }
  return false;
}

/// Builds a value from the parser's events. nlohmann's own builder compares each key with all the earlier ones.
class Builder {
 public:
  bool null() { return put(nullptr); }
  bool boolean(bool value) { return put(value); }
  bool number_integer(Json::number_integer_t value) { return put(value); }
  bool number_unsigned(Json::number_unsigned_t value) { return put(value); }
  bool number_float(double value, const std::string& /*text*/) { return put(value); }
  bool string(std::string& value) { return put(std::move(value)); }
  static bool binary(Json::binary_t& /*value*/) { return false; }
  bool parse_error(size_t at, const std::string& /*token*/, const Json::exception& /*error*/) {
    fault_at = at;
    return false;
  }
  bool start_object(size_t /*size*/) { return open(Json::value_t::object); }
  bool start_array(size_t /*size*/) { return open(Json::value_t::array); }
  bool end_object() { return end_array(); }
  bool end_array() {
    open_.pop_back();
    return true;
  }

  bool key(std::string& name) {
    constexpr size_t kFewMembers = 32;
    auto& members = open_.back().value->get_ref<Json::object_t&>();
    if (members.size() < kFewMembers) {
      next_ = &members[name];
      return true;
    }
    std::map<std::string, size_t>& places = open_.back().places;
    for (size_t i = places.size(); i < members.size(); ++i) places.emplace(members.data()[i].first, i);
    const size_t place = places.emplace(name, members.size()).first->second;
    if (place == members.size()) members.emplace_back(std::move(name), nullptr);
    next_ = &members.data()[place].second;
    return true;
  }

  Json root;
  size_t fault_at = 0;

 private:
  struct Open {
    Json* value;
    std::map<std::string, size_t> places;
  };

  bool put(Json value) {
    if (!open_.empty() && open_.back().value->is_array()) next_ = &open_.back().value->emplace_back();
    *next_ = std::move(value);
    return true;
  }

  bool open(Json::value_t type) {
    put(type);
    open_.push_back({next_});
    return true;
  }

  std::vector<Open> open_;
  Json* next_ = &root;
};

}  // namespace

std::optional<Json> parse_json(std::string_view text) {
  if (is_too_deep(text)) return std::nullopt;
  Builder builder;
  if (!Json::sax_parse(text.data(), text.data() + text.size(), &builder)) return std::nullopt;
  return std::move(builder.root);
}

size_t line_of_json_fault(std::string_view text) {
  Builder builder;
  if (!is_too_deep(text)) Json::sax_parse(text.data(), text.data() + text.size(), &builder);
  return 1 + std::ranges::count(text.substr(0, std::max<size_t>(builder.fault_at, 1) - 1), '\n');
}

std::string dump(const Json& value) { return value.dump(-1, ' ', false, Json::error_handler_t::replace); }

const Json& member(const Json& object, std::string_view key) {
  static const Json absent;
  const auto found = object.find(key);
  return found == object.end() ? absent : *found;
}

const std::string& text_of(const Json& object, std::string_view key) {
  static const std::string absent;
  const Json& value = member(object, key);
  return value.is_string() ? value.get_ref<const std::string&>() : absent;
}

bool flag_of(const Json& object, std::string_view key, bool fallback) {
  const Json& value = member(object, key);
  return value.is_boolean() ? value.get<bool>() : fallback;
}

double number_of(const Json& object, std::string_view key, double fallback) {
  const Json& value = member(object, key);
  return value.is_number() ? value.get<double>() : fallback;
}

int int_of(const Json& object, std::string_view key, int fallback) {
  using Limits = std::numeric_limits<int>;
  return static_cast<int>(std::clamp<double>(number_of(object, key, fallback), Limits::min(), Limits::max()));
}

std::vector<std::string> texts_of(const Json& object, std::string_view key) {
  std::vector<std::string> texts;
  for (const Json& item : member(object, key)) {
    if (item.is_string()) texts.push_back(item.get_ref<const std::string&>());
  }
  return texts;
}

Json text_array(const std::vector<std::string>& texts) { return texts; }

Object::Object() : json_(Json::value_t::object) {}
Object::~Object() = default;

Object& Object::set(std::string_view key, Json value) {
  // Members have constant keys, so growing would copy them whole. Most objects never outgrow this.
  auto& members = json_.get_ref<Json::object_t&>();
  if (members.empty()) members.reserve(12);
  json_[std::string(key)] = std::move(value);
  return *this;
}

Object& Object::set(std::string_view key, std::string_view value) { return set(key, Json(std::string(value))); }
Object& Object::set(std::string_view key, const std::string& value) { return set(key, std::string_view(value)); }
Object& Object::set(std::string_view key, const char* value) { return set(key, std::string_view(value)); }
Object& Object::set(std::string_view key, bool value) { return set(key, Json(value)); }
Object& Object::set(std::string_view key, int value) { return set(key, Json(value)); }
Object& Object::set(std::string_view key, size_t value) { return set(key, Json(value)); }
Object& Object::set(std::string_view key, double value) { return set(key, Json(value)); }
Object& Object::set(std::string_view key, Object& value) { return set(key, value.take()); }
Object& Object::set(std::string_view key, const std::vector<std::string>& values) {
  return set(key, text_array(values));
}

Json Object::take() { return std::exchange(json_, Json(Json::value_t::object)); }

}  // namespace pipit
