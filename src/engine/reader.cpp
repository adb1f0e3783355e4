#include "engine/reader.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/error.h"
#include "base/text.h"
#include "engine/token_spans.h"
#include "engine/vocabulary.h"

namespace pipit::engine {
namespace {

constexpr uint32_t kVersion = 1;
/// The least cosine between two vectors of one embedder. Q4_0 gives about 0.96, and a sibling model under 0.75.
constexpr float kSameEmbedder = 0.93F;
/// A token is labelled with at least this many on each side, where the text has them.
constexpr size_t kContextTokens = 16;
/// Finding the spans in a run without spaces takes time by the square of its length.
constexpr size_t kLongestRunBytes = 1024;

float dot(std::span<const float> first, const float* second) {
  return std::inner_product(first.begin(), first.end(), second, 0.0F);
}

/// The start of a text, to be tokenised apart from the rest. It ends before a space if it can, which changes no token.
std::string_view first_stretch(std::string_view text) {
  const std::string_view stretch = head(text, kLongestRunBytes);
  const size_t space = stretch.find_last_of(" \t\n");
  return stretch.size() == text.size() || space == 0 ? stretch : stretch.substr(0, space);
}

int64_t key_of(const gguf_context& file, const char* name, gguf_type type) {
  const int64_t key = gguf_find_key(&file, name);
  return key >= 0 && gguf_get_kv_type(&file, key) == type ? key : -1;
}

uint32_t count_in(const gguf_context& file, const char* name) {
  const int64_t key = key_of(file, name, GGUF_TYPE_UINT32);
  return key < 0 ? 0 : gguf_get_val_u32(&file, key);
}

std::vector<float> numbers_in(const gguf_context& file, const char* name) {
  const int64_t key = key_of(file, name, GGUF_TYPE_ARRAY);
  if (key < 0 || gguf_get_arr_type(&file, key) != GGUF_TYPE_FLOAT32) return {};
  const auto* numbers = static_cast<const float*>(gguf_get_arr_data(&file, key));
  return {numbers, numbers + gguf_get_arr_n(&file, key)};
}

bool is_reader(const gguf_context& file, std::string_view name) {
  const int64_t key = key_of(file, "general.name", GGUF_TYPE_STRING);
  return key >= 0 && gguf_get_val_str(&file, key) == name && count_in(file, "pipit.reader.version") == kVersion;
}

}  // namespace

bool computes(Embedder& embedder, std::string_view probe, std::span<const float> direction) {
  const Tokens tokens = plain_tokens(embedder.vocab(), probe);
  if (direction.size() != embedder.dimensions() || tokens.size() > embedder.pass_room()) return false;
  std::vector<float> sum(direction.size());
  for (const float* output : embedder.run({embedder.framed(tokens)})) {
    std::transform(sum.begin(), sum.end(), output, sum.begin(), std::plus());
  }
  const float lengths = std::sqrt(dot(sum, sum.data()) * dot(direction, direction.data()));
  return dot(direction, sum.data()) > kSameEmbedder * lengths;
}

Reader::Reader(Embedder& embedder, const ModelFile& file, std::string_view name) : embedder_(embedder) {
  if (const gguf_context_ptr header = read_header(file); header && is_reader(*header, name)) {
    head_ = numbers_in(*header, "pipit.reader.head");
    window_tokens_ = std::min<size_t>(count_in(*header, "pipit.reader.window"), embedder.pass_room());
  }
  // The head has a row of weights and a bias for each column, however many the file has.
  if (!head_.empty() && head_.size() % (embedder.dimensions() + 1) == 0 && window_tokens_ > 2 * kContextTokens) {
    adapter_ = load_adapter(embedder.model(), file);
  }
  take_logged_errors();
  if (!adapter_) {
    fail("invalid-model", concat({file.name, " is not the whole of this version's ", name,
                                  ".gguf. Copy it again from the package's dist/wasm."}));
  }
}

void Reader::start(std::vector<std::string> texts) {
  texts_ = std::move(texts);
  next_ = 0;
  windows_.clear();
}

bool Reader::has_window() {
  while (windows_.empty() && next_ < texts_.size()) add_windows(next_++);
  return !windows_.empty();
}

void Reader::add_windows(size_t text) {
  Tokens tokens;
  std::vector<uint32_t> spans;
  for (size_t offset = 0; offset < texts_[text].size();) {
    const std::string_view stretch = first_stretch(std::string_view(texts_[text]).substr(offset));
    const Tokens own = plain_tokens(embedder_.vocab(), stretch);
    tokens.insert(tokens.end(), own.begin(), own.end());
    for (const uint32_t place : token_spans(embedder_.vocab(), stretch, own.size())) spans.push_back(offset + place);
    offset += stretch.size();
  }
  const size_t size = std::min(window_tokens_, tokens.size());
  for (size_t first = 0, last = 0; first < tokens.size(); first = last) {
    const size_t start = std::min(first - std::min(first, kContextTokens), tokens.size() - size);
    last = start + size == tokens.size() ? tokens.size() : start + size - kContextTokens;
    const auto labelled = std::span(spans).subspan(2 * first, 2 * (last - first));
    windows_.push_back({text, embedder_.framed(TokenSpan(tokens).subspan(start, size)),
                        embedder_.leading_tokens() + first - start, std::vector(labelled.begin(), labelled.end())});
  }
}

Json Reader::step() {
  std::vector<Window> windows;
  std::vector<Tokens> pass;
  while (has_window() && Embedder::has_room(pass, windows_.front().tokens.size())) {
    pass.push_back(windows_.front().tokens);
    windows.push_back(std::move(windows_.front()));
    windows_.pop_front();
  }
  const std::vector<const float*> outputs = embedder_.run(pass, adapter_.get());
  Json labels = Json::array();
  size_t first_output = 0;
  for (const Window& window : windows) {
    labels.push_back(
        labels_of(window, std::span(outputs).subspan(first_output + window.first, window.spans.size() / 2)));
    first_output += window.tokens.size();
  }
  return Object().set("labels", std::move(labels)).set("done", windows_.empty());
}

Json Reader::labels_of(const Window& window, std::span<const float* const> outputs) const {
  const size_t width = embedder_.dimensions();
  Json spans = Json::array();
  for (const uint32_t place : window.spans) spans.push_back(place);
  Json scores = Json::array();
  for (const float* output : outputs) {
    Json& row = scores.emplace_back(Json::array());
    for (size_t start = 0; start < head_.size(); start += width + 1) {
      const double logit = dot(std::span(head_).subspan(start, width), output) + head_[start + width];
      // Adding 0 turns -0 into 0, which JSON.stringify would do later.
      row.push_back((std::round(100 * logit) / 100) + 0.0);
    }
  }
  return Object().set("text", window.text).set("spans", std::move(spans)).set("scores", std::move(scores));
}

}  // namespace pipit::engine
