#include "base/fields.h"

namespace pipit::effects {

Field::Field(Json json) : json(std::move(json)) {}
Field::Field(const Field& other) = default;
Field::Field(Field&& other) noexcept = default;
Field::~Field() = default;

Field& Field::operator=(Field other) {
  json = std::move(other.json);
  return *this;
}

Json Field::encode() && { return std::move(json); }

Text::Text(std::string_view text) : Text(std::string(text)) {}
Text::Text(std::string text) : Field(std::move(text)) {}
Text::Text(const char* text) : Text(std::string(text)) {}
Texts::Texts(const std::vector<std::string>& texts) : Field(text_array(texts)) {}
Number::Number(int number) : Field(number) {}
Number::Number(size_t number) : Field(number) {}
Number::Number(double number) : Field(number) {}
Bytes::Bytes(std::string_view bytes) : Field(Json::binary(std::vector<uint8_t>(bytes.begin(), bytes.end()))) {}

std::optional<Text> unless_empty(std::string_view text) {
  return text.empty() ? std::nullopt : std::optional<Text>(text);
}

std::optional<Texts> unless_empty(const std::vector<std::string>& texts) {
  return texts.empty() ? std::nullopt : std::optional<Texts>(texts);
}

}  // namespace pipit::effects
