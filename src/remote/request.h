#pragma once

#include <map>
#include <string>
#include <vector>

#include "remote/server.h"

namespace pipit::remote {

/// Servers take tool names of at most 64 letters, digits, `_` and `-`. This gives other names a stand-in.
class ToolNames {
 public:
  explicit ToolNames(const std::vector<std::string>& names);

  /// `[name, stand-in]` for each name that has one.
  const Json& stand_ins() const { return stand_ins_; }
  std::string original(const std::string& wire_name) const;

 private:
  /// Empty when every name is acceptable as it is.
  std::map<std::string, std::string> originals_;
  Json stand_ins_;
};

// A `request` here is a `GenerateRequest` without its long texts, which
// need no decision and would cost more to carry through the core than all the rest of a step.

/// Whether the reply to this request comes in the wrapper of `strict_format`.
bool is_wrapped(const Server& server, given::Outline request);

/// The body that asks this server for a reply, except for the messages, tools and grammar.
Json chat_body(const Server& server, given::Outline request);

/// A request that asks a server about itself. One that ignores it must not hold up the run for long.
effects::Outgoing question(std::string_view url, Json body = {});

/// The JSON that a question brought, or null.
Json document_in(given::Answer answer);

/// Adds the members that the user wants in every body. Objects, such as Ollama's `options`, merge.
void add_extra_members(const Server& server, Json& body);

}  // namespace pipit::remote
