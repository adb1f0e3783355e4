// Threads meet at a barrier hundreds of times for each token. ggml's own barrier only spins, so when another program
// has one of the cores, each meeting costs a whole time slice. Ours spins briefly, and then sleeps.
#include <algorithm>
#include <atomic>

#include "ggml-cpu.h"

namespace {

constexpr int kFewestSpins = 1 << 9;
constexpr int kMostSpins = 1 << 18;
constexpr unsigned kPatientFailures = 4;
constexpr unsigned kRetryPeriod = 16;
constexpr int64_t kSecondNs = 1'000'000'000;
/// No operation takes this long, so a thread has died. Waits are counted, since a clock runs on while a laptop sleeps.
constexpr int kMostSeconds = 60;

// A module runs one graph at a time.
int threads = 1;
alignas(64) std::atomic<int> arrived;
alignas(64) std::atomic<int> meeting;
alignas(64) std::atomic<int> sleepers;

int* address_of_meeting() { return reinterpret_cast<int*>(&meeting); }

void sleep_through(int current) {
  ++sleepers;
  for (int seconds = 0; meeting == current; ++seconds) {
    if (seconds == kMostSeconds) GGML_ABORT("one of the engine's threads has stopped");
    __builtin_wasm_memory_atomic_wait32(address_of_meeting(), current, kSecondNs);
  }
  --sleepers;
}

void wait_through(int current) {
  // Spinning is cut short while it does not pay. But a thread that slept comes late to the next meeting, where the
  // others would then sleep in turn, so a long spin is tried again every so often.
  thread_local unsigned failures = 0;
  const bool is_patient = failures < kPatientFailures || failures % kRetryPeriod == 0;
  for (int left = is_patient ? kMostSpins : kFewestSpins; left > 0; --left) {
    if (meeting == current) continue;
    if (is_patient) failures = 0;
    return;
  }
  ++failures;
  sleep_through(current);
}

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming): the linker's --wrap sets these names.
extern "C" {

ggml_status __real_ggml_graph_compute(ggml_cgraph* graph, ggml_cplan* plan);

ggml_status __wrap_ggml_graph_compute(ggml_cgraph* graph, ggml_cplan* plan) {
  threads = plan->n_threads;
  return __real_ggml_graph_compute(graph, plan);
}

void ggml_barrier(ggml_threadpool* /*pool*/) {
  if (threads == 1) return;
  const int current = meeting;
  // Read first: once the last thread has arrived, the next graph may change it.
  const int expected = threads;
  if (++arrived < expected) return wait_through(current);
  arrived = 0;
  ++meeting;
  if (sleepers > 0) __builtin_wasm_memory_atomic_notify(address_of_meeting(), expected);
}
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)
