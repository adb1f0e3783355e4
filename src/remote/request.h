#pragma once

#include <map>
#include <string>

#include "remote/server.h"

namespace pipit::remote {

/// Servers take tool names of at most 64 letters, digits, `_` and `-`. This gives other names a stand-in.
class ToolNames {
 public:
  explicit ToolNames(const Json& tools);

  std::string on_wire(const std::string& name) const;
  std::string original(const std::string& wire_name) const;

 private:
  /// Empty when every name is acceptable as it is.
  std::map<std::string, std::string> originals_;
  std::map<std::string, std::string> stand_ins_;
};

/// Whether the reply to this request comes in the wrapper of `strict_format`.
bool is_wrapped(const Server& server, const Json& request);

/// The body that asks this server for a `GenerateRequest` (bindings/model.ts), streamed.
Json chat_body(const Server& server, const Json& request, const ToolNames& names);

/// Adds the members that the user wants in every body. Objects, such as Ollama's `options`, merge.
void add_extra_members(const Server& server, Json& body);

}  // namespace pipit::remote
