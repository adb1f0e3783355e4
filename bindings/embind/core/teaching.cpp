#include <emscripten/bind.h>

#include "../common/programs.h"
#include "teaching/teach.h"

namespace pipit {

EMSCRIPTEN_BINDINGS(teaching) { register_program("teach", &teaching::teach); }

}  // namespace pipit
