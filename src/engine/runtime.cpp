#include "engine/runtime.h"

#include <cstdio>
#include <cstdlib>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "engine/fresh_memory.h"
#include "engine/kernels/install.h"
#include "engine/kernels/wanted_rows.h"
#include "ggml-cpu.h"
#include "llama-model.h"

namespace pipit::engine {
namespace {

constexpr size_t kMaxLoggedBytes = 400;
constexpr size_t kReadBufferBytes = 1 << 16;
// ggml's idle threads spin 131,072 times this before they sleep: enough to bridge the gap between two tokens.
constexpr uint32_t kThreadPolling = 2;

std::string logged_errors;

void keep_errors(ggml_log_level level, const char* text, void* /*unused*/) {
  if (level == GGML_LOG_LEVEL_ERROR && logged_errors.size() < kMaxLoggedBytes) logged_errors += text;
}

void start_backend() {
  static bool started = false;
  if (std::exchange(started, true)) return;
  // Our attention kernel takes a mask over the whole cache, not a list of its rows.
  setenv("LLAMA_KV_ROWS_DISABLE", "1", 1);
  llama_log_set(keep_errors, nullptr);
  llama_backend_init();
  kernels::install();
}

/// Throws for a failure that llama.cpp logged: "out-of-memory" if it was one, and otherwise `code`.
[[noreturn]] void fail_as_logged(std::string_view code, std::string_view problem, std::string_view advice) {
  const std::string reason = take_logged_errors();
  if (reason.contains("to allocate") || reason.contains("bad_alloc")) throw std::bad_alloc();
  fail(code, concat({problem, " (", reason, "). ", advice}));
}

/// Shows a `ModelFile` as the `FILE` that llama.cpp reads. Large reads go straight to their destination.
class FileStream {
 public:
  explicit FileStream(const ModelFile& file)
      : file_(file), buffer_(kReadBufferBytes), stream_(fopencookie(this, "rb", {.read = read, .seek = seek})) {
    if (stream_ == nullptr) throw std::bad_alloc();
    setvbuf(stream_, buffer_.data(), _IOFBF, buffer_.size());
  }
  FileStream(const FileStream&) = delete;
  ~FileStream() { fclose(stream_); }
  FILE* get() const { return stream_; }

 private:
  static ssize_t read(void* cookie, char* target, size_t size) {
    auto& self = *static_cast<FileStream*>(cookie);
    const int count = self.file_.read({target, size}, self.position_);
    if (count > 0) self.position_ += count;
    return count;
  }

  static int seek(void* cookie, off_t* offset, int whence) {
    auto& self = *static_cast<FileStream*>(cookie);
    if (whence == SEEK_CUR) *offset += self.position_;
    if (whence == SEEK_END) *offset += self.file_.size;
    if (*offset < 0) return -1;
    self.position_ = *offset;
    return 0;
  }

  const ModelFile& file_;
  int64_t position_ = 0;
  std::vector<char> buffer_;
  FILE* stream_;
};

}  // namespace

llama_model_ptr load_model(const ModelFile& file) {
  start_backend();
  llama_model_params params = llama_model_default_params();
  params.load_mode = LLAMA_LOAD_MODE_NONE;
  params.lazy_mode = LLAMA_LAZY_MODE_OFF;
  const FileStream stream(file);
  llama_model_ptr model(llama_model_load_from_file_ptr(stream.get(), params));
  if (!model) {
    fail_as_logged("invalid-model", concat({file.name, " is not a whole GGUF model that the engine can run"}),
                   "Download it again, or name another model.");
  }
  return model;
}

llama_adapter_lora_ptr load_adapter(llama_model& model, const ModelFile& file) {
  return llama_adapter_lora_ptr(llama_adapter_lora_init_from_file_ptr(&model, FileStream(file).get()));
}

gguf_context_ptr read_header(const ModelFile& file) {
  return gguf_context_ptr(gguf_init_from_file_ptr(FileStream(file).get(), {.no_alloc = true}));
}

std::string metadata(const llama_model& model, const std::string& key) {
  const int size = llama_model_meta_val_str(&model, key.c_str(), nullptr, 0);
  std::string value(std::max(size, 0), '\0');
  llama_model_meta_val_str(&model, key.c_str(), value.data(), value.size() + 1);
  return value;
}

std::string take_logged_errors() {
  const std::string errors = std::exchange(logged_errors, {});
  return abbreviate(replace_all(trim(errors), "\n", "; "), kMaxLoggedBytes);
}

int Batch::add(Token token, size_t position, std::vector<llama_seq_id> sequences, bool wants_output) {
  tokens_.push_back(token);
  positions_.push_back(static_cast<llama_pos>(position));
  sequences_.push_back(std::move(sequences));
  outputs_.push_back(wants_output ? 1 : 0);
  return static_cast<int>(size()) - 1;
}

Context::Context(llama_model& model, llama_context_params params, int threads)
    : threads_(nullptr, ggml_threadpool_free) {
  params.n_threads = params.n_threads_batch = threads;
  params.n_ubatch = params.n_batch;
  params.flash_attn_type = LLAMA_FLASH_ATTN_TYPE_ENABLED;
  params.kv_unified = true;
  const TrustFreshMemory trust;
  context_.reset(llama_init_from_model(&model, params));
  if (!context_) fail_as_logged("invalid-model", "The engine cannot run this model", "Name another model.");

  ggml_threadpool_params pool = ggml_threadpool_params_default(threads);
  pool.poll = kThreadPolling;
  threads_.reset(ggml_threadpool_new(&pool));
  llama_attach_threadpool(get(), threads_.get(), threads_.get());
}

bool Context::run(Batch& batch, TokenSpan candidates) {
  const kernels::WantedRows wanted(llama_get_model(get())->output, candidates);
  std::vector<int32_t> counts;
  std::vector<llama_seq_id*> sequences;
  for (auto& ids : batch.sequences_) {
    counts.push_back(static_cast<int32_t>(ids.size()));
    sequences.push_back(ids.data());
  }
  const int status = llama_decode(get(), {.n_tokens = static_cast<int32_t>(batch.size()),
                                          .token = batch.tokens_.data(),
                                          .pos = batch.positions_.data(),
                                          .n_seq_id = counts.data(),
                                          .seq_id = sequences.data(),
                                          .logits = batch.outputs_.data()});
  if (status < 0) fail_as_logged("engine-crashed", "A pass of the model failed", "Try again.");
  return status == 0;
}

}  // namespace pipit::engine
