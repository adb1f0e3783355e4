#pragma once

#include "base/host.h"

// The programs that talk to a server. bindings/effects/remote.ts declares their inputs and effects.
// An event with `server` or `traits` holds members to remember for later requests.
namespace pipit::remote {

/// Finds out what kind of server it is and what its model can do. A server that does not say is left to `chat`,
/// which reports whatever is wrong with it.
Task<Json> probe(Host& host, Json input);

/// Gets the `GenerateReply` to the outline in `input.request`. The host streams the response's messages in, with U+001E
/// between them, and an empty text when the caller has heard enough. Events carry `text` to show, and `ending` when the
/// rest of the response is not worth a long wait.
Task<Json> chat(Host& host, Json input);

/// Asks for the vectors of `input.texts`. They stay with the host, whose answer has no `body` when it has them.
Task<Json> embed(Host& host, Json input);

}  // namespace pipit::remote
