#pragma once

#include <memory>
#include <string>

namespace pipit {

/// What goes back to a model with a reply of its own.
struct OriginalReply {
  /// The words beside its calls, without its reasoning.
  std::string text;
  /// `GenerateReply.opaque` in bindings/model.ts. Only the model that wrote it reads it.
  std::string opaque;
};

/// The calls of one reply share it, and so go back in one message. It is null when the reply had nothing to keep apart.
using Original = std::shared_ptr<const OriginalReply>;

}  // namespace pipit
