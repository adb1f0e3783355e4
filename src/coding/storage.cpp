#include "coding/storage.h"

#include "base/text.h"
#include "coding/bytes.h"
#include "effects/coding.h"

namespace pipit::coding {
namespace {

constexpr int kFormatVersion = 1;

Outcome unusable(std::string_view code, std::string_view key, std::string_view why) {
  const std::string message = concat({"The file \"", key, "\" in Pipit's storage for this project ", why});
  return {Json(), Object().set("code", code).set("message", message)};
}

}  // namespace

Host::Waiting store_bytes(Host& host, std::string_view key, std::string_view bytes) {
  return host.attempt(effects::Store{.key = key, .bytes = to_byte_string(bytes)});
}

Host::Waiting store_document(Host& host, std::string_view key, Object& document) {
  return store_bytes(host, key, dump(document.set("version", kFormatVersion)));
}

Host::Waiting discard(Host& host, std::string_view key) { return host.attempt(effects::Discard{key}); }

Task<Outcome> load_bytes(Host& host, std::string key) {
  Outcome stored = co_await host.attempt(effects::Load{key});
  if (stored.value.is_string()) stored.value = from_byte_string(stored.value.get_ref<const std::string&>());
  co_return stored;
}

Task<Outcome> load_document(Host& host, std::string key) {
  Outcome stored = co_await load_bytes(host, key);
  if (!stored.value.is_string()) co_return stored;
  stored.value = parse_json(stored.value.get_ref<const std::string&>()).value_or(Json());
  const int version = int_of(stored.value, "version");
  if (version == kFormatVersion) co_return stored;
  if (version > kFormatVersion) co_return unusable("store-too-new", key, "is from a later version. Update Pipit.");
  co_return unusable("store-damaged", key, "is damaged, and was left as it is. Remove it to start afresh.");
}

}  // namespace pipit::coding
