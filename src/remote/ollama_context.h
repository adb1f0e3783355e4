#pragma once

#include "base/host.h"
#include "remote/server.h"

namespace pipit::remote {

/// The tokens of context to load the model with. `shown` is Ollama's description of it. Unless the app or the
/// Modelfile gives a size, this may load the model, since only then does Ollama tell the size that it would choose.
Task<int> choose_ollama_context(Host& host, const Server& server, const Json& shown);

}  // namespace pipit::remote
