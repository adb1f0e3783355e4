#include <emscripten/bind.h>

#include "../common/programs.h"
#include "effects/actions.h"
#include "teaching/teach.h"

namespace pipit {

EMSCRIPTEN_BINDINGS(teaching) { register_program(programs::kTeach, &teaching::teach); }

}  // namespace pipit
