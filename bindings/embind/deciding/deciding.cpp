// What the module core-deciding has beyond core.
#include <emscripten/bind.h>

#include "../common/programs.h"
#include "actions/warming.h"
#include "deciding/pipeline.h"
#include "effects/actions.h"
#include "effects/values.h"
#include "values/program.h"

namespace pipit {

EMSCRIPTEN_BINDINGS(deciding) {
  Pipeline::make = deciding::make_pipeline;
  register_program(programs::kValues, &values::list_values);
  register_program(programs::kWarmReader, &warm_reader);
  register_program(programs::kWarmModel, &warm_model);
}

}  // namespace pipit
