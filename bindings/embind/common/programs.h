#pragma once

#include <string>

#include "base/machine.h"

namespace pipit {

/// Lets `drive` in bindings/drive.ts start this program by name. Call it inside `EMSCRIPTEN_BINDINGS`.
void register_program(const std::string& name, Program program);

}  // namespace pipit
