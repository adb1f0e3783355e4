#pragma once

#include <functional>
#include <string>

#include "base/json.h"
#include "base/result.h"
#include "engine/vocabulary.h"

namespace pipit::engine {

/// Renders a Jinja template with these variables.
using Renderer = std::function<Result<std::string>(const std::string& source, const Json& variables)>;

/// Turns a conversation into the prompt that the model was trained on.
class ChatFormat {
 public:
  /// An empty `source` means ChatML.
  ChatFormat(std::string_view source, Renderer renderer, Vocabulary& vocabulary);

  const std::string& source() const { return source_; }
  /// Text that ends a turn when the model has no token for that, or "".
  std::string_view turn_end() const;

  /// The prompt for a `Conversation` of bindings/model.ts, ready for `Vocabulary::encode`.
  std::string prompt(const Json& conversation) const;
  /// The prompt for its system messages and tools alone, with a user who says nothing.
  std::string front(const Json& conversation) const;

 private:
  Result<std::string> render(Json messages, const Json& tools) const;
  Json template_message(const Json& message) const;
  Json escaped(const Json& value) const;

  std::string source_;
  Renderer renderer_;
  const Vocabulary& vocabulary_;
  bool shows_system_ = true;
};

}  // namespace pipit::engine
