#include "remote/opaque.h"

#include "base/text.h"
#include "remote/phrases.h"
#include "schema/values.h"

namespace pipit::remote {
namespace {

/// Members are known by a part of their name, since each provider has names of its own.
constexpr std::string_view kWantedBack = "reason|think|thought|signature|encrypted|extra_|provider_";
constexpr std::string_view kReasoning = "reasoning_content";
constexpr std::string_view kSignature = "thought_signature";

/// Whether this item of a list is more of the one before it. Encrypted `data` always comes whole.
bool continues(const Json& block, const Json& piece) {
  return member(piece, "index").is_number() && int_of(block, "index", -1) == int_of(piece, "index") &&
         text_of(block, "type") == text_of(piece, "type") && member(block, "data").is_null();
}

void add_block(Json& blocks, const Json& piece) {
  if (blocks.empty() || !continues(blocks.back(), piece)) {
    blocks.push_back(piece);
    return;
  }
  for (const auto& [name, value] : members_of(piece)) {
    Json& kept = blocks.back()[name];
    if (kept.is_string() && value.is_string() && mentions(name, "text|summary|thinking")) {
      kept.get_ref<std::string&>() += as_text(value);
    } else if (kept.is_null() || !text_of(piece, name).empty()) {
      kept = value;
    }
  }
}

void add_piece(Json& kept, const Json& piece) {
  if (piece.is_array()) {
    if (!kept.is_array()) kept = Json::array();
    for (const Json& block : piece) add_block(kept, block);
  } else if (kept.is_string() && piece.is_string()) {
    kept.get_ref<std::string&>() += as_text(piece);
  } else if (kept.is_object() && piece.is_object()) {
    kept.update(piece, true);
  } else {
    kept = piece;
  }
}

}  // namespace

void keep_from_message(Json& kept, const Json& delta) {
  for (const auto& [name, value] : members_of(delta)) {
    if (!value.empty() && mentions(name, kWantedBack)) add_piece(kept[name], value);
  }
}

void keep_from_call(Json& kept, const Json& delta) {
  for (const auto& [name, value] : members_of(delta)) {
    if (!value.empty() && name != "index" && name != "id" && name != "type" && name != "function") kept[name] = value;
  }
}

Json stand_ins_for(const Server& server) {
  Object stand_ins;
  // Kimi takes an empty text for none.
  if (server.needs(kReasoning)) stand_ins.set("message", Object().set(kReasoning, " "));
  if (server.needs(kSignature)) {
    // Google documents this value for calls that Gemini did not make.
    Json google = Object().set("google", Object().set(kSignature, "skip_thought_signature_validator"));
    stand_ins.set("call", Object().set("extra_content", std::move(google)));
  }
  return stand_ins;
}

std::string_view missing_member(const Server& server, std::string_view complaint) {
  if (!mentions(complaint, "missing|passed back|required")) return "";
  for (const std::string_view name : {kReasoning, kSignature}) {
    if (complaint.contains(name) && !server.needs(name)) return name;
  }
  return "";
}

}  // namespace pipit::remote
