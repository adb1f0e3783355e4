#include "effects/memory.h"

#include <emscripten/bind.h>

#include "../common/programs.h"
#include "memory/programs.h"

namespace pipit {

EMSCRIPTEN_BINDINGS(memory) {
  register_program(programs::kMemoryOpen, &memory::open_memory);
  register_program(programs::kMemoryAdd, &memory::add_examples);
  register_program(programs::kMemoryRemove, &memory::remove_examples);
  register_program(programs::kMemoryClear, &memory::clear_examples);
  register_program(programs::kMemoryList, &memory::list_examples);
  register_program(programs::kMemorySnapshot, &memory::take_snapshot);
  register_program(programs::kMemoryRecall, &memory::recall_examples);
  register_program(programs::kMemorySkill, &memory::learn_skill);
  register_program(programs::kMemoryExamples, &memory::check_examples);
}

}  // namespace pipit
