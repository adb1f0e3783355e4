#pragma once

#include <string_view>

#include "base/machine.h"

namespace pipit {

/// Lets `drive` in bindings/drive.ts start this program by its name in src/effects. Call it inside
/// `EMSCRIPTEN_BINDINGS`.
void register_program(std::string_view name, Program program);

}  // namespace pipit
