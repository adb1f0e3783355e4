#include "effects/coding.h"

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
  register_program(programs::kCoding, &coding::run_coding);
  register_program(programs::kRollback, &coding::roll_back);
  register_program(programs::kWithdraw, &coding::withdraw_attempts);
  register_program(programs::kJournal, &coding::list_runs);
  register_program(programs::kRunDiff, &coding::diff_run);
  register_program(programs::kSecrets, &coding::find_secrets);
  register_program(programs::kSession, &coding::read_session);
  register_program(programs::kIndex, &coding::build_index);
  register_program(programs::kIndexState, &coding::index_state);
}

}  // namespace pipit
