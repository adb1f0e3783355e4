#include "effects/remote.h"

#include <emscripten/bind.h>

#include "../common/programs.h"
#include "remote/programs.h"

namespace pipit {

EMSCRIPTEN_BINDINGS(remote) {
  register_program(programs::kRemoteProbe, &remote::probe);
  register_program(programs::kRemoteChat, &remote::chat);
  register_program(programs::kRemoteEmbed, &remote::embed);
}

}  // namespace pipit
