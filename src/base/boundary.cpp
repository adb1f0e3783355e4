#include "base/boundary.h"

#include <new>

#include "base/error.h"
#include "base/text.h"

namespace pipit {
namespace {

std::string encode_error(std::string_view code, std::string_view message) {
  return dump(Object().set("error", Object().set("code", code).set("message", message)));
}

}  // namespace

std::string guarded(const std::function<Json()>& work) try {
  return concat({R"({"value":)", dump(work()), "}"});
} catch (const Error& error) {
  return encode_error(error.code(), error.what());
} catch (const std::bad_alloc&) {
  return encode_error("out-of-memory", "WebAssembly ran out of memory. Use a smaller input, context or model.");
} catch (const std::exception& error) {
  return encode_error("internal", concat({"Pipit hit a bug, please report it: ", error.what()}));
}

Json decode(std::string_view text) {
  std::optional<Json> value = parse_json(text);
  if (!value) {
    fail("limit", concat({"A value nests more than ", std::to_string(kMaxJsonDepth), " levels deep. Flatten it."}));
  }
  return std::move(*value);
}

}  // namespace pipit
