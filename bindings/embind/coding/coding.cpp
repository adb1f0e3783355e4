#include <emscripten/bind.h>

#include "../common/programs.h"
#include "coding/agent/coding_job.h"
#include "coding/code_index.h"
#include "coding/journal.h"
#include "coding/recorder.h"
#include "coding/rollback.h"
#include "coding/secret_files.h"
#include "coding/session.h"

namespace pipit {

EMSCRIPTEN_BINDINGS(coding) {
  register_program("coding", &coding::run_coding);
  register_program("rollback", &coding::roll_back);
  register_program("withdraw", &coding::withdraw_attempts);
  register_program("journal", &coding::list_runs);
  register_program("run-diff", &coding::diff_run);
  register_program("secrets", &coding::find_secrets);
  register_program("session", &coding::read_session);
  register_program("index", &coding::build_index);
  register_program("index-state", &coding::index_state);
}

}  // namespace pipit
