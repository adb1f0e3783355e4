#pragma once

#include <string>

#include "base/host.h"

namespace pipit::coding {

// The workspace's private storage. A document is a JSON object with a format version.

Host::Waiting store_bytes(Host& host, std::string_view key, std::string_view bytes);
Host::Waiting store_document(Host& host, std::string_view key, Object& document);
Host::Waiting discard(Host& host, std::string_view key);

/// The value is a string of the bytes, or null when nothing is stored.
Task<Outcome> load_bytes(Host& host, std::string key);
/// The value is null when nothing is stored. Fails with "store-damaged" or "store-too-new".
Task<Outcome> load_document(Host& host, std::string key);

}  // namespace pipit::coding
