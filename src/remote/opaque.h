#pragma once

#include "remote/server.h"

// What a provider sends beside a reply's text and calls, and wants back with them. A reply's `opaque` is a `Kept`
// (bindings/remote/kept.ts) as JSON.
namespace pipit::remote {

/// Adds the members of a message's delta that hold reasoning or signatures, under the provider's own names.
void keep_from_message(Json& kept, const Json& delta);

/// Adds the members of a call's delta that are not the call itself.
void keep_from_call(Json& kept, const Json& delta);

/// What a message and its first call must have when they have nothing kept, as when another model wrote them.
Json stand_ins_for(const Server& server);

/// The member that the server says is missing, if there is a stand-in for it that it has not been sent.
std::string_view missing_member(const Server& server, std::string_view complaint);

}  // namespace pipit::remote
