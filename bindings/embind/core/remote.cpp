#include <emscripten/bind.h>

#include "../common/programs.h"
#include "actions/one_step.h"
#include "remote/programs.h"

namespace pipit {

EMSCRIPTEN_BINDINGS(remote) {
  register_program("remote.probe", &remote::probe);
  register_program("remote.chat", &remote::chat);
  register_program("remote.embed", &remote::embed);
  register_program("one-step", &run_one_step);
}

}  // namespace pipit
