#include "agent/action.h"

#include <emscripten/bind.h>

#include "agent/setting.h"
#include "programs.h"

EMSCRIPTEN_BINDINGS(action) {
  pipit::register_program("action", &pipit::run_action);
  pipit::register_program("context-examples", &pipit::list_context_examples);
}
