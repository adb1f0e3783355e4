#pragma once

#include "base/host.h"

namespace pipit::values {

/// Lists the values of a text. Its input and output are those of `findValues` in bindings/values/find.ts.
Task<Json> list_values(Host& host, Json input);

}  // namespace pipit::values
